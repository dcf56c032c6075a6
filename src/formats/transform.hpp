// Mirrors shapes and boards, and clears the full rows of a drawn board. `width` is the number of
// the board's columns that the well uses.
#pragma once

#include "engine.hpp"

namespace blocks {

// Swaps S with Z, and J with L.
Shape mirror_image(Shape shape);

// Flips a board from left to right, and gives each piece the colour of its mirror image.
Board mirrored(Board board, int width);

int count_full_rows(const Board& board, int width);
Board without_full_rows(const Board& board, int width);

}  // namespace blocks
