// The results screen of a versus match: who won, and the statistics of two sides next to each
// other, or the standings of more.
#pragma once

#include "view/result_summary.hpp"

namespace blocks {

// In a window that is too small for its panels, the screen shows its page of details. Page::draw()
// explains `scroll`.
void draw_match_result(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                       const TextRows& keys, int& scroll);

}  // namespace blocks
