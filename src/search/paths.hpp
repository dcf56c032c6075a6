// The shortest keys from where a piece is to a placement, found with the engine's own step().
#pragma once

#include <vector>

#include "game/finesse.hpp"
#include "search/moves.hpp"

namespace blocks {

// The keys end with the hard drop. Nothing if the placement, with its spin, is out of reach.
std::optional<Keys> find_path(const Rules& rules, const Board& board, const Piece& from,
                              Gravity gravity, const Placement& to, ActionSet lacking = {});

}  // namespace blocks
