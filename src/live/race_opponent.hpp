// The opponent in a race is a recorded game. It plays beside the live game with the same pieces,
// and neither game affects the other.
#pragma once

#include <memory>

#include "formats/playback.hpp"

namespace blocks {

// Only a mode that is played against the clock can be raced.
bool can_be_raced(const Mode& mode);

struct RaceOpponent {
  // Throws if the replay's mode cannot be raced, or if the replay does not verify.
  explicit RaceOpponent(Replay recorded);

  // Returns the setup for the live game. Its seed counts as chosen by the player, so the game
  // cannot set an ordinary personal best.
  Setup setup_to_race() const;

  Replay replay;
  Splits splits;
  Stats result;
  // This is true if the recorded game reached its goal or its time limit.
  bool finished = false;
};

// The pointer is null in a game that is not a race.
using RaceOpponentPtr = std::shared_ptr<const RaceOpponent>;

}  // namespace blocks
