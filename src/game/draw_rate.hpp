// A match is drawn 30 times a second, even if its rules run at twice that rate.
#pragma once

#include "game/match.hpp"

namespace blocks {

// Returns the time of the next frame that is drawn. Under rules with buttons that is every second
// frame, counted from `drawn_frame`.
inline Ms next_draw_time(const Match& match, int drawn_frame = 0) {
  const Game& game = match.game();
  const bool game_running = match.countdown() == 0 && !match.round_over() && !game.over();
  const int frame = game.last_frame_at(game.time()) + 1;
  if (game.nes() == nullptr || !game_running || frame % 2 == drawn_frame % 2)
    return match.next_frame_time();
  return match.next_frame_time() + game.frame_time(frame + 1) - game.frame_time(frame);
}

}  // namespace blocks
