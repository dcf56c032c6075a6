#include "formats/pattern.hpp"

#include <algorithm>

#include "formats/notation.hpp"

namespace blocks {
namespace {

std::vector<Shape> take_choice(std::string_view& text) {
  const char first = text.front();
  text.remove_prefix(1);
  if (first == '*') return parse_queue(kShapeLetters);
  if (first != '[') return parse_queue({&first, 1});
  if (text.find(']') == std::string_view::npos) throw Error("a '[' is not closed");
  const std::string_view inside = take_until(text, ']');
  const bool others = inside.starts_with('^');
  const std::vector<Shape> named = parse_queue(inside.substr(others ? 1 : 0));
  std::vector<Shape> shapes;
  for (const Shape shape : parse_queue(kShapeLetters)) {
    const auto times = std::count(named.begin(), named.end(), shape);
    if (times > 1) throw Error(in_quotes(inside) + " names a piece twice");
    if ((times == 0) == others) shapes.push_back(shape);
  }
  if (shapes.empty()) throw Error("a pair of brackets leaves no piece to choose");
  return shapes;
}

int take_number_taken(std::string_view& text, int most) {
  if (text.empty() || std::string_view("!pP").find(text.front()) == std::string_view::npos)
    return 1;
  const bool all = text.front() == '!';
  const std::size_t end = all ? 1 : std::min(text.find_first_not_of("0123456789", 1), text.size());
  const std::string_view digits = text.substr(1, end - 1);
  text.remove_prefix(end);
  try {
    return all ? most : parse_int(digits, 1, most);
  } catch (const Error& error) {
    throw Error("after p, " + std::string(error.what()));
  }
}

}  // namespace

bool Pattern::is_one(std::string_view text) {
  return text.find_first_of("*[") != std::string_view::npos;
}

Pattern::Pattern(std::string_view text) {
  for (int pieces = 0;;) {
    for (text = trimmed(text); text.starts_with(',');) text = trimmed(text.substr(1));
    if (text.empty()) return;
    Part part{take_choice(text)};
    part.taken = take_number_taken(text, static_cast<int>(part.shapes.size()));
    pieces += part.taken;
    if (pieces > Dealer::kMaxGiven)
      throw Error("more than " + std::to_string(Dealer::kMaxGiven) + " pieces");
    parts_.push_back(part);
  }
}

// `pick` is given the number of pieces to choose from, and returns one's index.
template <typename Pick>
std::vector<Shape> Pattern::picked(int length, Pick pick) const {
  std::vector<Shape> queue;
  for (Part part : parts_) {
    for (int i = 0; i < part.taken && std::ssize(queue) < length; ++i) {
      const auto chosen = part.shapes.begin() + pick(static_cast<int>(part.shapes.size()));
      queue.push_back(*chosen);
      part.shapes.erase(chosen);
    }
  }
  return queue;
}

int Pattern::length() const {
  int pieces = 0;
  for (const Part& part : parts_) pieces += part.taken;
  return pieces;
}

std::int64_t Pattern::count(int length) const {
  std::int64_t queues = 1;
  picked(length, [&](int choices) {
    queues = std::min(queues * choices, kCountless);
    return 0;
  });
  return queues;
}

// The first pieces change fastest, so neighbours end alike, which a solver can make use of.
std::vector<Shape> Pattern::queue(std::int64_t number, int length) const {
  return picked(length, [&](int choices) {
    const int index = static_cast<int>(number % choices);
    number /= choices;
    return index;
  });
}

std::vector<Shape> Pattern::deal(Random& random) const {
  return picked(Dealer::kMaxGiven, [&](int choices) { return random.below(choices); });
}

}  // namespace blocks
