// Findings about where a piece was put.
//
// A placement is judged by what it led to. A covered cell that a later piece is tucked or spun into
// was a setup, and one that is soon open again was a skim. What is left is reported only if every
// style of play that the search knows finds a clean move much better. In doubt, it says nothing.
#pragma once

#include "coach/finding.hpp"

namespace blocks {

constexpr std::size_t kHindsight = 40;  // pieces

// Of the first turn, given those that followed it in its round.
std::optional<Finding> judge_placement(std::span<const PlayedPiece> turns, const Mode& mode);

// By the same measure, in a position that has no future to go by.
Move soundest_move(Position position);
bool is_sound(const Position& position, const Move& move);

}  // namespace blocks
