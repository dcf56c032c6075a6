// The results of a solo game as pages of text.
#pragma once

#include "view/page.hpp"
#include "view/result_summary.hpp"

namespace blocks {

// This page is for a game that ended early. It has a kind word and one tip, and no charts.
void draw_early_end(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                    const TextRows& keys, int& scroll);

// This page lists every figure, the seed and the name of the replay.
Page details_page(const ResultsScene& result, const TextRows& keys, Size window);

// Returns the end of a solo or a versus page of details: the seed, the name of the replay, the
// advice and the keys. The keys are listed because the line of key hints may be too short for them.
TextRows closing_detail_rows(const ResultsScene& result, const TextRows& keys, int width);

}  // namespace blocks
