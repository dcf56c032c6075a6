// Recognises placements that spoil the shape of the stack: a tower, a second deep well, blocks
// piled over the hole in the garbage, and a plugged well.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "coach/finding.hpp"

namespace blocks {

struct ShapeFlaw {
  enum class Kind { Tower, SecondWell, BuriedGarbage };
  Kind kind;
  int column;
  // The size is a tower's height over the rest of the stack, a well's depth, or the cells that
  // were added over the garbage's hole.
  int size;
};

// Returns the flaw that a placement adds to a stack, if it adds one. A line clear never does.
std::optional<ShapeFlaw> flaw_created(const Position& position, const Piece& piece);

// Counts the pieces of `later` that were played before the flaw was gone.
int pieces_with_flaw(const ShapeFlaw& flaw, std::span<const PlayedPiece> later);

// Says what the piece did, as in "built a tower in column 1, 7 rows above the rest".
std::string describe_flaw(const ShapeFlaw& flaw);

// Returns true if the piece roofs over a well in which an I would have cleared three rows or more.
bool covers_ready_well(const Position& position, const Piece& piece);

}  // namespace blocks
