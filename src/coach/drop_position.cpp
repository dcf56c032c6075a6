#include "coach/drop_position.hpp"

#include <algorithm>
#include <array>

#include "formats/notation.hpp"

namespace blocks {
namespace {

// Returns a piece's cells relative to its first cell, so that rotations can be compared.
std::array<Point, 4> outline_of(const Rules& rules, Shape shape, int rotation) {
  std::array<Point, 4> points = cells(rules, {shape, rotation});
  const Point origin = points[0];
  for (Point& point : points) point = {point.x - origin.x, point.y - origin.y};
  return points;
}

std::string rotation_text(Shape shape, int rotation) {
  constexpr std::array kTexts = {"", " rotated right", " flipped", " rotated left"};
  const bool has_four_outlines = shape == Shape::T || shape == Shape::J || shape == Shape::L;
  if (rotation != 0 && !has_four_outlines) return " vertical";
  return kTexts[rotation];
}

}  // namespace

DropPosition drop_position_of(const Rules& rules, const Piece& piece) {
  DropPosition position{.shape = piece.shape, .column = kColumns};
  for (const Point cell : cells(rules, piece))
    position.column = std::min(position.column, cell.x + 1);
  const std::array<Point, 4> outline = outline_of(rules, piece.shape, piece.turn);
  while (outline_of(rules, piece.shape, position.rotation) != outline) ++position.rotation;
  return position;
}

std::string drop_position_text(const DropPosition& position) {
  return letter_of(position.shape) + rotation_text(position.shape, position.rotation) +
         " to column " + std::to_string(position.column);
}

}  // namespace blocks
