// Every place that a piece can reach, tucks and spins included.
#pragma once

#include <vector>

#include "engine.hpp"
#include "search/grid.hpp"

namespace blocks {

struct Placement {
  Piece piece;             // at rest
  Spin spin = Spin::None;  // the best that any way there gives
};

// Replaces `out` with one placement for each distinct set of cells. `from` must fit.
void find_placements(const Rules& rules, const Grid& grid, const Piece& from, Gravity gravity,
                     std::vector<Placement>& out);

// The same cells by a plain drop, if one reaches them, for when a spin would earn nothing.
Placement without_needless_spin(const Rules& rules, const Grid& grid, Placement placement);

}  // namespace blocks
