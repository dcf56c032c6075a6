// The results screen of a solo game.
#pragma once

#include "view/result_summary.hpp"

namespace blocks {

// The confetti for a new best lasts this long.
constexpr Ms kConfettiTime = 2200;

// In a window that is too small for its panels, the screen shows its page of details.
// Page::draw() explains `scroll`.
void draw_solo_result(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                      const TextRows& keys, int& scroll);

// Charts the times or scores of games in one category. The games must be in the order played.
void draw_progress_chart(Canvas& canvas, const Theme& theme, Rect area,
                         const std::vector<Score>& games);

}  // namespace blocks
