#include "formats/quiz.hpp"

#include <algorithm>

#include "formats/notation.hpp"

namespace blocks {

std::optional<Quiz> Quiz::parse(std::string_view comment) {
  if (!comment.starts_with("#Q=")) return std::nullopt;
  std::string packed(comment.substr(3));
  std::erase_if(packed, [](const char& c) { return trimmed({&c, 1}).empty(); });
  Quiz quiz{.rest = packed.substr(std::min(packed.find(';'), packed.size()))};
  std::string_view text = std::string_view(packed).substr(0, packed.find(';'));
  const auto take_slot = [&](std::string_view brackets, std::optional<Shape>& slot) {
    const std::size_t end = text.find(brackets[1]);
    if (!text.starts_with(brackets[0]) || end > 2) return false;
    for (const Shape shape : parse_queue(text.substr(1, end - 1))) slot = shape;
    text.remove_prefix(end + 1);
    return true;
  };
  std::optional<Shape> current;
  if (lowered(text).find_first_not_of("[]()iotszjl") != std::string::npos) return std::nullopt;
  try {
    if (!take_slot("[]", quiz.held) || !take_slot("()", current)) return std::nullopt;
    for (const char& letter : text) quiz.queue.push_back(parse_queue({&letter, 1}).front());
  } catch (const Error&) {
    return std::nullopt;
  }
  if (!current) current.swap(quiz.held);
  if (current) quiz.queue.insert(quiz.queue.begin(), *current);
  return quiz;
}

std::string Quiz::format() const {
  const std::string letters = format_queue(queue);
  return "#Q=[" + (held ? format_queue({&*held, 1}) : "") + "](" + letters.substr(0, 1) + ")" +
         letters.substr(letters.empty() ? 0 : 1) + rest;
}

std::string carried_on(const std::string& comment, std::optional<Shape> locked) {
  std::optional<Quiz> quiz = Quiz::parse(comment);
  if (!quiz) return comment;
  std::vector<Shape>& queue = quiz->queue;
  if (locked && !queue.empty()) {
    const bool from_queue = !quiz->held && queue.size() > 1 && queue[1] == locked;
    if (queue[0] == locked) {
      queue.erase(queue.begin());
    } else if (quiz->held == locked || from_queue) {
      quiz->held = queue[0];
      queue.erase(queue.begin(), queue.begin() + (from_queue ? 2 : 1));
    }
  }
  if (queue.empty() && quiz->held) {
    queue.push_back(*quiz->held);
    quiz->held.reset();
  }
  return queue.empty() ? quiz->rest.substr(quiz->rest.empty() ? 0 : 1) : quiz->format();
}

}  // namespace blocks
