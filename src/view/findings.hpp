// Draws the coach's panel of advice, and a finding's numbered moves in a well.
#pragma once

#include "coach/finding.hpp"
#include "view/layout.hpp"

namespace blocks {

constexpr int kCoachPanelHeight = 3 + kFrameBorderRows;

// Draws the rows of advice_rows() in a frame. A long row is wrapped, and one that does not fit
// whole is left out.
void draw_coach_panel(Canvas& canvas, const Theme& theme, Rect frame, const TextRows& advice);

// Draws a well with a sequence of moves placed on `board`. The pieces are numbered in order, rows
// that they clear stay in place, and each of the holes is marked with a cross. At half scale there
// is no room for numbers, so only the first move is drawn.
void draw_moves(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Rules& rules,
                const Board& board, const std::vector<Move>& moves, const std::vector<Point>& holes,
                const std::string& caption);

// Draws the held piece and as much of the queue as fits side by side, below a row of labels.
void draw_hold_and_queue_row(Canvas& canvas, const Theme& theme, Rect area, const Engine& engine);

}  // namespace blocks
