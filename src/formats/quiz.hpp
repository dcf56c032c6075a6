// Reads and writes the quiz in a fumen's comment.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine.hpp"

namespace blocks {

// A quiz is a page comment that gives the hold, the current piece and the queue, in the form
// "#Q=[H](C)QUEUE;any other text".
struct Quiz {
  std::optional<Shape> held{};
  // The queue starts with the current piece.
  std::vector<Shape> queue{};
  // This is the rest of the comment, starting with a ';' or a space. It may be empty.
  std::string suffix{};

  // Returns nothing if the comment is not a quiz.
  static std::optional<Quiz> parse(std::string_view comment);
  std::string format() const;
};

// Returns the comment that the next page inherits. An ordinary comment stays the same, but a quiz
// loses the piece that has just locked, if there is one.
std::string next_page_comment(const std::string& comment, std::optional<Shape> locked);

}  // namespace blocks
