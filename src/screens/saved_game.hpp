// A player's game together with its file, from the first piece until it is filed as a replay.
#pragma once

#include <memory>

#include "live/live_match.hpp"
#include "screens/context.hpp"

namespace blocks {

struct SavedGame {
  LiveMatch live;
  Journal journal;

  bool ranked() const;
};
using GamePtr = std::shared_ptr<SavedGame>;  // shared with the jobs that save it

GamePtr new_game(Context& context, const Setup& setup);
GamePtr take_over(Context& context, Replay so_far);

// The latest unfinished game that can be read, or null. Those that cannot leave a notice.
GamePtr resume_game(Context& context);

// Each of these queues a job.
void save_progress(Context& context, const GamePtr& game);
void put_aside(Context& context, const GamePtr& game);  // to be resumed
void file_game(Context& context, const GamePtr& game);  // finished, or given up

}  // namespace blocks
