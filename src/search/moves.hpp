// Move generation: every placement that a piece can reach, including tucks and spins, and the keys
// that lead to a placement.
#pragma once

#include <vector>

#include "engine.hpp"
#include "game/actions.hpp"
#include "search/grid.hpp"

namespace blocks {

// A Placement is a piece where it comes to rest, with the best spin of any route to that place.
struct Placement {
  Piece piece;
  Spin spin = Spin::None;
};

// Replaces `out` with one placement for each distinct set of cells that the piece can reach. The
// piece must fit where it starts.
void find_placements(const Rules& rules, const Grid& grid, const Piece& from, Gravity gravity,
                     std::vector<Placement>& out);

// Removes the spin from a placement that a hard drop can reach. This saves keys where a spin would
// earn nothing.
Placement without_needless_spin(const Rules& rules, const Grid& grid, Placement placement);

// Returns the shortest key sequence from `from` to a placement, ending with the hard drop. Returns
// nothing if the piece cannot reach the placement with its spin.
std::optional<Keys> find_path(const Rules& rules, const Board& board, const Piece& from,
                              Gravity gravity, const Placement& to, ActionSet unbound = {});

}  // namespace blocks
