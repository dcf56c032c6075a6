// Chooses whom a side attacks, in a match of more than two.
//
// The choice is made where the side is played, and is recorded as an input. So a player's own game
// knows its target at once, even online, and a replay never has to make the choice again.
#pragma once

#include "game/match.hpp"

namespace blocks {

// Returns a few words such as "hit back".
std::string_view name_of(Targeting targeting);

Targeting next_targeting(Targeting targeting);

// Returns the side that the targeting rule of `side` picks now. It is still playing, unless no
// opponent is.
int choose_target(const Match& match, int side);

}  // namespace blocks
