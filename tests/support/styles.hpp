// Games played in the ways that good players do, for the coach to be judged on.
#pragma once

#include <string_view>

#include "formats/replay.hpp"

namespace blocks {

enum class PlayStyle { Quads, Spins, Digging, Opener };

struct StyledGame {
  Replay replay;
  int blunder = 0;      // the piece, from 1, if there is one
  bool lasted = false;  // three pieces later, more cells were still covered than before it
};

// The seed also picks the well's column, or the opener and its mirror. A blunder is a random plain
// drop that covers two cells or more, one of them out of any piece's reach, after which the player
// goes on as well as it can.
enum class Blunder { None, One };
StyledGame styled_game(PlayStyle style, std::uint64_t seed, Blunder blunder);

}  // namespace blocks
