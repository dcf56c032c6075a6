// The screen on which an offline game is played. The LiveMatch runs the game. This screen draws it,
// plays its sounds, and handles the commands around it, such as pause, undo and restart.
#pragma once

#include "screens/screens.hpp"

namespace blocks {

// How the game starts or resumes when its screen comes to the top.
enum class StartMode {
  Immediately,
  AfterCountIn,
  InPauseMenu,
  // The game is paused with its pieces visible until the player presses Enter. This lets them plan,
  // so it is only for unranked games.
  PausedVisible
};

// `race_opponent` is null unless the game is a race against a replay.
ScreenPtr make_play_screen(AppContext& app, LiveMatchPtr live, StartMode start_mode,
                           RaceOpponentPtr race_opponent);

}  // namespace blocks
