// The text notation for boards, queues and actions, which the command line and the files share.
// A parse_ function throws an Error that says what is wrong with its input, unless it returns an
// optional.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "game/actions.hpp"

namespace blocks {

// ---- Boards ----
//
// A board is written as the rows of its stack, top row first, with '/' between them: "T.../TT##".
// The last row is on the floor. The parsers also accept commas or newlines between rows, and
// several other characters for empty and filled cells.

// Returns the rows of cells in a drawing, top row first. It checks neither the width of a row nor
// whether the row is full. Every reader of drawn boards goes through this function.
using DrawnRows = std::vector<std::vector<int>>;
DrawnRows parse_drawing(std::string_view drawing);

// Parses a board whose rows are as wide as the well. A game cannot start from one with a full row.
enum class FullRows { Refused, Allowed };
Board parse_board(const Rules& rules, std::string_view drawing,
                  FullRows full_rows = FullRows::Refused);
std::string format_board(const Rules& rules, const Board& board);

// Returns the width of a drawing's first row, or 0 if it has no rows.
int width_of_board(std::string_view drawing);

// Returns the cell that a character of a drawing stands for, if it stands for one.
std::optional<int> parse_cell(char symbol);

// Returns true for a cell that is drawn with a piece's letter, rather than with '#' or '.'.
constexpr bool is_piece_cell(int cell) { return cell != kEmpty && cell <= kShapes; }

// Returns the character that stands for a cell in a drawing.
constexpr char letter_of(int cell) {
  if (cell == kEmpty) return '.';
  return cell <= kShapes ? kShapeLetters[cell - 1] : '#';
}

// ---- Queues ----

constexpr char letter_of(Shape shape) { return kShapeLetters[static_cast<int>(shape)]; }

// Returns the shape that a letter in either case stands for, if it stands for one.
std::optional<Shape> parse_shape(char letter);

// Parses piece letters in either case, such as "TIsz". Commas and white space are ignored.
std::vector<Shape> parse_queue(std::string_view letters);
std::string format_queue(std::span<const Shape> queue);
inline std::string format_shape(Shape shape) { return {letter_of(shape)}; }

// ---- Actions ----

constexpr std::array<std::string_view, kActions> kActionNames = {
    "left", "right", "left_wall", "right_wall", "cw",  "ccw",
    "180",  "down",  "floor",     "drop",       "hold"};
constexpr std::string_view name_of(Action action) { return kActionNames[static_cast<int>(action)]; }

// A set of actions is written as their names, separated by spaces.
ActionSet parse_actions(std::string_view names);
std::string format_actions(ActionSet actions);

}  // namespace blocks
