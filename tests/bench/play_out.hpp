// Continues a recorded round with the bot, on the pieces and the garbage that the player got.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coach/finding.hpp"

namespace blocks {

struct PlayOutBot {
  SearchLimits limits;
  // If this is not set, the bot uses the strategy of the mode.
  std::optional<Strategy> strategy{};
};

// Plays `first` in place of the first of `recorded`, and then lets the bot play until `count`
// pieces have locked or it has topped out. Garbage rises after the same pieces as it really did.
std::vector<PlayedPiece> play_out(std::span<const PlayedPiece> recorded, const Mode& mode,
                                  const Move& first, const PlayOutBot& bot, int count);

}  // namespace blocks
