// Finds stacking mistakes: creating a hole, leaving no clean place for the next piece, and missing
// a T-spin.
//
// A placement is judged by what happened after it. A hole that a later piece is tucked or spun into
// was a setup, and a hole that a line clear soon uncovers was a skim. Any other hole is reported
// only if every strategy of the planner finds a better move that creates no hole. The coach would
// rather miss a mistake than blame a good move.
#pragma once

#include "coach/finding.hpp"

namespace blocks {

// A placement is judged with knowledge of up to this many later pieces.
constexpr std::size_t kLookaheadPieces = 40;

// Judges the first of `pieces`. The others are the pieces that followed it in the same round.
std::optional<Finding> judge_placement(std::span<const PlayedPiece> pieces, const Mode& mode);

// The next two functions serve puzzles, where there are no later pieces to judge a move by.

// Returns the best move that creates no hole, under the strategy that suits the player's stack.
// If every move creates a hole, this returns the best of them.
Move best_clean_move(Position position);

// Returns true if at least one strategy finds no clean move that is clearly better than `move`.
bool is_acceptable_move(const Position& position, const Move& move);

}  // namespace blocks
