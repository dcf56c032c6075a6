// What the drill screen shows about an attempt: the instructions, the targets, the keys for the
// falling piece and the verdict.
#pragma once

#include "live/puzzle_attempt.hpp"
#include "practice/series.hpp"
#include "screens/context.hpp"
#include "view/scene.hpp"

namespace blocks {

PuzzlePanel drill_panel(const AppContext& app, const Puzzle& puzzle, const PuzzleAttempt& attempt,
                        const PuzzleSeries::Summary& summary, bool answer_shown);

}  // namespace blocks
