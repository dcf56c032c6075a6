// A recorded game to race: it plays beside the live one, on the same pieces, and never touches it.
#pragma once

#include <memory>

#include "formats/playback.hpp"

namespace blocks {

struct Rival {
  explicit Rival(Replay recorded);  // throws if it is not of a kind that can be raced

  Setup setup_to_race() const;  // its seed counts as chosen, so the game is no personal best

  Replay replay;
  Splits pace;
  Stats result;
  bool finished = false;  // it reached its goal, or the end of its time
};
using RivalPtr = std::shared_ptr<const Rival>;  // null in a game with none

bool can_be_raced(const Mode& mode);

}  // namespace blocks
