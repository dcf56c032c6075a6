// Divides a finished solo game into quarters, and compares each with the same part of the best
// game.
#pragma once

#include "view/result_summary.hpp"

namespace blocks {

// The game must have at least one split.
void draw_splits_panel(Canvas& canvas, const Theme& theme, Rect frame, const ResultsScene& result);

// Returns the splits without bars or comparisons, for the page of details.
TextRows split_rows(const ResultsScene& result);

}  // namespace blocks
