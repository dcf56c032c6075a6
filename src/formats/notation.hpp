// Boards, queues and actions as text. Command lines and files share these spellings.
// Every parser throws an Error that names the cause.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "game/actions.hpp"

namespace blocks {

// The one parser of drawn boards. It returns the rows of cells from the top, and checks neither
// their widths nor whether they are full.
using DrawnRows = std::vector<std::vector<int>>;
DrawnRows parse_drawing(std::string_view drawing);

// The stack, top row first, with rows joined by '/': "T.../TT##" sits on the floor. It is
// read as people type it, too: with commas or new lines between rows, and other marks for cells.
int width_of_board(std::string_view rows);  // by its first row; 0 if it has none
Board parse_board(const Rules& rules, std::string_view rows);
std::string format_board(const Rules& rules, const Board& board);
constexpr char letter_of(int cell) {
  return cell == kEmpty ? '.' : cell <= kShapes ? kShapeLetters[cell - 1] : '#';
}

std::vector<Shape> parse_queue(std::string_view letters);
std::string format_queue(std::span<const Shape> queue);

constexpr std::array<std::string_view, kActions> kActionNames = {
    "left", "right", "left_wall", "right_wall", "cw",  "ccw",
    "180",  "down",  "floor",     "drop",       "hold"};
constexpr std::string_view name_of(Action action) { return kActionNames[static_cast<int>(action)]; }

ActionSet parse_actions(std::string_view names);  // parted by spaces
std::string format_actions(ActionSet actions);

}  // namespace blocks
