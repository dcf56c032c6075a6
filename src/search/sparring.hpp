// The sparring bot plays at any Strength, by choosing a new Skill for each piece.
//
// Its judgement lies between two of the ten levels, and it plays each piece as one of those two.
// It also hesitates and misdrops, as people do. It looks at its own totals to stay near the pace
// and attack that it was given, and never at its opponent or at the score.
#pragma once

#include "search/bot.hpp"

namespace blocks {

// Returns the skill for the next piece. `so_far` is what the bot has done in this match.
Skill sparring_skill(Strength strength, const Stats& so_far, Random& random);

// Returns true if the bot has placed more pieces than its pace asks for.
bool is_ahead_of_pace(Strength strength, const Stats& so_far);

// Returns the keys of a move with one slip of a finger: the last tap is missed, or there is one tap
// too many to the side. `keys` must end with the hard drop.
Keys with_slip(Keys keys, Random& random);

}  // namespace blocks
