// Compares a game in play with the result that the player is trying to beat.
#pragma once

#include "live/race_opponent.hpp"
#include "screens/context.hpp"
#include "view/scene.hpp"

namespace blocks {

BestComparison comparison_with_best(const Scores& scores, const LiveMatch& live,
                                    const Splits& best_splits);
BestComparison comparison_with_race_opponent(const RaceOpponent& opponent, const Game& game);

}  // namespace blocks
