// Chooses the strategy that a hint follows, and explains the suggested move to the player.
#pragma once

#include <string>

#include "search/planner.hpp"

namespace blocks {

// Returns the strategy that suits the mode and the way that the player is already stacking. A hint
// thus saves a T-slot for a T-spin and a well for an I, even if the bot would not have built them.
Strategy infer_strategy(const Position& position);

// Returns the position for which to search a hint. It allows for the time that reading one takes.
Position position_for_hint(const Game& game);

// Returns the keys for a hinted move from where the piece is now, or nothing if it is too late.
std::optional<Keys> keys_for_hint(const Game& game, const Move& move, ActionSet unbound);

// Says in a few words what a move achieves, such as "keeps the well open".
std::string describe_move(const Position& position, const Move& move);

}  // namespace blocks
