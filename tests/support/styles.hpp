// This file generates games in the styles of good players, with or without one blunder. The tests
// and benchmarks of the coach check what it reports about them.
#pragma once

#include <cstdint>

#include "formats/replay.hpp"

namespace blocks {

enum class PlayStyle { Quads, Spins, Digging, Opener };

// A blunder is a random hard drop that covers at least two empty cells, and seals at least one of
// them so that no piece can reach it. Afterwards the player continues as well as it can.
enum class Blunder { None, One };

struct StyledGame {
  Replay replay;
  // This is the number of the piece that was the blunder, counted from 1, or 0 if there was none.
  int blunder_piece = 0;
  // This is true if the blunder added holes, and the next three pieces did not undo the increase.
  bool blunder_lasted = false;
};

// Plays a game in the given style. The seed picks the pieces, and also the column of the well for
// quads, or the opener and whether it is mirrored.
StyledGame play_in_style(PlayStyle style, std::uint64_t seed, Blunder blunder);

}  // namespace blocks
