// Chooses the strategy that a hint follows, and explains the suggested move to the player.
#pragma once

#include <string>

#include "search/planner.hpp"

namespace blocks {

// Returns the strategy that suits the mode and the way that the player is already stacking. A hint
// thus saves a T-slot for a T-spin and a well for an I, even if the bot would not have built them.
Strategy infer_strategy(const Position& position);

// Says in a few words what a move achieves, such as "keeps the well open".
std::string describe_move(const Position& position, const Move& move);

}  // namespace blocks
