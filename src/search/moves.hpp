// Every place that a piece can reach, tucks and spins included.
#pragma once

#include <vector>

#include "engine.hpp"
#include "game/finesse.hpp"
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

// The shortest keys from where a piece is to a placement, found with the engine's own step().

// The keys end with the hard drop. Nothing if the placement, with its spin, is out of reach.
std::optional<Keys> find_path(const Rules& rules, const Board& board, const Piece& from,
                              Gravity gravity, const Placement& to, ActionSet unbound = {});

}  // namespace blocks
