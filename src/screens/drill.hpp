// The drill screen plays a series of puzzles. It shows each puzzle's goal and the verdict on an
// attempt, gives the answer on request, and moves on to the next puzzle.
#pragma once

#include "practice/series.hpp"
#include "screens/context.hpp"

namespace blocks {

// A series that has no puzzles shows only its closing message.
void open_series(AppContext& app, PuzzleSeriesPtr series);

}  // namespace blocks
