// Names the place where a piece is dropped, which is what finesse is learnt by.
#pragma once

#include <string>

#include "engine.hpp"

namespace blocks {

// A DropPosition says where a piece is dropped, regardless of the height at which it lands.
struct DropPosition {
  Shape shape = Shape::I;
  // Where several rotations have the same outline, as for the I, this is the lowest of them.
  int rotation = 0;
  // This is the column of the piece's leftmost cell, counted from 1.
  int column = 0;
  bool operator==(const DropPosition&) const = default;
};

DropPosition drop_position_of(const Rules& rules, const Piece& piece);

// Returns a description such as "J to column 8".
std::string drop_position_text(const DropPosition& position);

}  // namespace blocks
