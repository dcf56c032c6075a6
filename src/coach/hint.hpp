// Advice that follows the mode and the way that the player is already building.
#pragma once

#include <string>

#include "search/planner.hpp"

namespace blocks {

// A slot is for a T-spin and a well is for an I, whatever the bot would have built by itself.
Strategy players_strategy(const Position& position);

// What a move does, in a few words: "keeps the well open".
std::string reason_for(const Position& position, const Move& move);

}  // namespace blocks
