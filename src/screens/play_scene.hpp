// What the play screen adds to the match that it shows: the best to beat, the keys and the status.
#pragma once

#include "screens/screens.hpp"
#include "view/match_view.hpp"

namespace blocks {

// What the well is doing.
enum class Showing { Play, Position, Nothing };

Scene play_scene(const AppContext& app, const LiveMatch& live, const Splits& best_splits,
                 Showing showing);

bool wants_legend(const AppContext& app, const Match& match);
BestComparison standing_against(const RaceOpponent& rival, const Game& game);

}  // namespace blocks
