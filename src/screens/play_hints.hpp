// The status line and the lists of keys that the play screen shows.
#pragma once

#include "screens/context.hpp"
#include "view/scene.hpp"

namespace blocks {

// Returns no rows if the status line has nothing to say but the game's title and its key hints.
TextRows play_status(const AppContext& app, const LiveMatch& live, bool paused);
void add_play_key_hints(Scene& scene, const AppContext& app, const LiveMatch& live, bool paused);

}  // namespace blocks
