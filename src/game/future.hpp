// A moment of a match as a position that another game can start from.
#pragma once

#include "game/match.hpp"

namespace blocks {

// How many of the pieces to come it tells. After a bag's end, a new game's bags are in step.
enum class Foresight { Previews, ToBagsEnd };

StartPosition position_in(const Match& match, Foresight foresight);  // of the first side

}  // namespace blocks
