#include "formats/pattern.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/notation.hpp"
#include "formats/quiz.hpp"

namespace blocks {
namespace {

// Removes a letter, a '*' or a set in brackets from the start of `text`, and returns its shapes.
std::vector<Shape> take_shape_set(std::string_view& text) {
  const char first = text.front();
  text.remove_prefix(1);
  if (first == '*') return parse_queue(kShapeLetters);
  if (first != '[') return parse_queue({&first, 1});

  if (text.find(']') == std::string_view::npos) throw Error("a '[' is not closed");
  const std::string_view inside = take_until(text, ']');
  const bool negated = inside.starts_with('^');
  const std::vector<Shape> listed = parse_queue(inside.substr(negated ? 1 : 0));
  std::vector<Shape> shapes;
  for (const Shape shape : parse_queue(kShapeLetters)) {
    const auto occurrences = std::count(listed.begin(), listed.end(), shape);
    if (occurrences > 1) throw Error(in_quotes(inside) + " names a piece twice");
    const bool included = negated ? occurrences == 0 : occurrences == 1;
    if (included) shapes.push_back(shape);
  }
  if (shapes.empty()) throw Error("there is no piece to choose in a pair of brackets");
  return shapes;
}

// Removes a '!' or a count such as "p3" from the start of `text`, if one is there. Returns the
// number of pieces to draw from a set of `set_size` shapes.
int take_draw_count(std::string_view& text, int set_size) {
  if (text.starts_with('!')) {
    text.remove_prefix(1);
    return set_size;
  }
  if (!text.starts_with('p') && !text.starts_with('P')) return 1;

  text.remove_prefix(1);
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  try {
    return parse_int(digits, 1, set_size);
  } catch (const Error& error) {
    throw Error("after p, " + std::string(error.what()));
  }
}

// Returns the alternatives that `text` lists, without comments, quotes or a code fence.
std::vector<std::string> split_alternatives(std::string_view text) {
  std::vector<std::string> alternatives;
  const std::string decoded = decode_text(std::string(text)).text;
  for (std::string_view line : split(decoded, '\n')) {
    line = trimmed(line);
    if (line.starts_with("#Q=")) {
      alternatives.emplace_back(line);
      continue;
    }
    for (const std::string_view part : split(take_until(line, '#'), ';')) {
      std::string alternative(trimmed(part));
      std::erase_if(alternative, [](char c) { return c == '\'' || c == '"' || c == '`'; });
      if (alternative.find_first_not_of(", \t") != std::string::npos)
        alternatives.push_back(alternative);
    }
  }
  return alternatives;
}

// Returns nothing if `text` is not meant as a quiz, and throws an Error if it is a faulty one.
std::optional<Quiz> parse_quiz_line(std::string_view text) {
  if (!text.starts_with("#Q=")) return std::nullopt;
  std::optional<Quiz> quiz = Quiz::parse(text);
  if (!quiz || quiz->queue.empty())
    throw Error(in_quotes(text) + " is not a quiz such as #Q=[I](T)SZO");
  return quiz;
}

// In a pattern, a quiz stands for its held piece and then its queue.
std::string without_quiz(std::string_view text) {
  std::optional<Quiz> quiz = parse_quiz_line(text);
  if (quiz && quiz->held) quiz->queue.insert(quiz->queue.begin(), *quiz->held);
  return quiz ? format_queue(quiz->queue) : std::string(text);
}

Pattern parse_alternative(std::string_view text) {
  const std::string plain = without_quiz(text);
  try {
    return Pattern(plain);
  } catch (const Error& error) {
    throw Error("in " + in_quotes(text) + ", " + error.what());
  }
}

}  // namespace

Pattern::Pattern(std::string_view text) {
  int pieces = 0;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    if (text.starts_with(',')) {
      text.remove_prefix(1);
      continue;
    }
    Part part{take_shape_set(text)};
    part.draw_count = take_draw_count(text, static_cast<int>(part.shapes.size()));
    pieces += part.draw_count;
    if (pieces > Dealer::kMaxGiven)
      throw Error("it has more than " + std::to_string(Dealer::kMaxGiven) + " pieces");
    parts_.push_back(part);
  }
}

template <typename Choose>
std::vector<Shape> Pattern::build_queue(int length, Choose choose) const {
  std::vector<Shape> queue;
  queue.reserve(std::min(length, this->length()));
  for (const Part& part : parts_) {
    std::array<Shape, kShapes> candidates{};
    auto* end = std::copy(part.shapes.begin(), part.shapes.end(), candidates.data());
    for (int i = 0; i < part.draw_count && std::ssize(queue) < length; ++i) {
      const Shape chosen = candidates[choose(static_cast<int>(end - candidates.data()))];
      queue.push_back(chosen);
      end = std::remove(candidates.data(), end, chosen);
    }
  }
  return queue;
}

int Pattern::length() const {
  int pieces = 0;
  for (const Part& part : parts_) pieces += part.draw_count;
  return pieces;
}

std::int64_t Pattern::count(int length) const {
  std::int64_t queues = 1;
  build_queue(length, [&](int candidates) {
    queues = std::min(queues * candidates, kMaxCount);
    return 0;
  });
  return queues;
}

// The first pieces change fastest as the index rises. Consecutive queues therefore have similar
// endings, which lets a solver reuse its cached results.
std::vector<Shape> Pattern::queue(std::int64_t index, int length) const {
  return build_queue(length, [&](int candidates) {
    const int choice = static_cast<int>(index % candidates);
    index /= candidates;
    return choice;
  });
}

std::vector<Shape> Pattern::deal(Random& random) const {
  return build_queue(Dealer::kMaxGiven, [&](int candidates) { return random.below(candidates); });
}

std::vector<Pattern> parse_alternatives(std::string_view text) {
  std::vector<Pattern> patterns;
  for (const std::string& alternative : split_alternatives(text)) {
    patterns.push_back(parse_alternative(alternative));
    const int length = patterns.back().length();
    if (length != patterns.front().length())
      throw Error("the queues must all be the same length, but " + in_quotes(alternative) +
                  " has " + count_with_noun(length, "piece") + " and the first has " +
                  std::to_string(patterns.front().length()));
  }
  if (patterns.empty()) throw Error("there is no queue outside the comments, which start with '#'");
  return patterns;
}

std::vector<Pattern> patterns_of(const StartPosition& position) {
  return parse_alternatives(position.pattern.empty() ? format_queue(position.queue)
                                                     : position.pattern);
}

QueueList::QueueList(std::vector<Pattern> patterns, int length, std::int64_t max_size)
    : patterns_(std::move(patterns)), length_(length) {
  // Alternatives may overlap, so each of their queues is kept in memory in order to count it once.
  constexpr std::int64_t kMaxSizeOfAlternatives = 5'000'000;
  if (patterns_.size() > 1) {
    length_ = Dealer::kMaxGiven;
    max_size = std::min(max_size, kMaxSizeOfAlternatives);
  }
  for (const Pattern& pattern : patterns_) {
    size_ += pattern.count(length_);
    if (size_ > max_size || pattern.count(Dealer::kMaxGiven) == Pattern::kMaxCount)
      throw Error("the pattern has more than " + with_commas(max_size) +
                  " queues to try; use a shorter one");
  }
}

QueueList::Entry QueueList::next() {
  const Pattern& pattern = patterns_[pattern_index_];
  if (queue_index_ == 0) {
    pattern_size_ = pattern.count(length_);
    weight_ = pattern.count(Dealer::kMaxGiven) / pattern_size_;
  }
  Entry entry{pattern.queue(queue_index_, length_), weight_};
  if (patterns_.size() > 1 && !seen_.insert(format_queue(entry.queue)).second) entry.weight = 0;
  ++listed_;
  if (++queue_index_ == pattern_size_) {
    ++pattern_index_;
    queue_index_ = 0;
  }
  return entry;
}

std::string pattern_on_one_line(std::string_view text) {
  std::string line;
  for (const std::string& alternative : split_alternatives(text))
    line += (line.empty() ? "" : ";") + without_quiz(alternative);
  std::erase_if(line, is_white_space);
  line = lowercased(line);
  for (char& symbol : line) {
    if (const std::optional<Shape> shape = parse_shape(symbol)) symbol = letter_of(*shape);
    // The editor takes each byte to be one character.
    if (symbol < ' ' || symbol > '~') symbol = '?';
  }
  return line;
}

void read_queue(std::string_view text, StartPosition& position) {
  if (text.find_first_not_of(", \t\r\n") == std::string_view::npos) return;
  const std::vector<std::string> alternatives = split_alternatives(text);
  const std::string only = alternatives.size() == 1 ? alternatives.front() : "";
  if (const std::optional<Quiz> quiz = parse_quiz_line(only)) {
    // parse_queue() enforces the limit on a queue's length.
    position.queue = parse_queue(format_queue(quiz->queue));
    position.held = quiz->held;
  } else if (!only.empty() && only.find_first_of("*[") == std::string::npos) {
    position.queue = parse_queue(only);
  } else {
    // This call throws if the pattern is invalid.
    parse_alternatives(text);
    position.pattern = text;
  }
}

}  // namespace blocks
