// Compares a game in play with the result that the player is trying to beat.
#pragma once

#include "live/live_match.hpp"
#include "live/race_opponent.hpp"
#include "profile/scores.hpp"
#include "view/scene.hpp"

namespace blocks {

BestComparison comparison_with_best(const Scores& scores, const LiveMatch& live,
                                    const Splits& best_splits);
BestComparison comparison_with_race_opponent(const RaceOpponent& opponent, const Game& game);

}  // namespace blocks
