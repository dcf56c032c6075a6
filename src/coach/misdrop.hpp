// Lists the placements that a player may have meant, when one key too many or too few would have
// given the placement that was played.
#pragma once

#include <string>
#include <vector>

#include "coach/finding.hpp"

namespace blocks {

struct NearMiss {
  Move move;
  // This completes a sentence about the piece, as in "belonged one column to the left".
  std::string correction;
  bool is_rotation = false;
};

// Returns the placements of the same piece that are one column or one rotation away, and that
// create no hole except for a T-spin slot.
std::vector<NearMiss> near_misses(const PlayedPiece& played);

// A player who leaves this many pieces in a row unsteered has given up.
constexpr int kPiecesToGiveUp = 4;

// Returns true if the piece locked in the column and the rotation in which it spawned.
bool is_unsteered(const PlayedPiece& played);

}  // namespace blocks
