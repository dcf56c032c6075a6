// Shows the coach's findings, both as lines of text and as numbered moves in a well.
#pragma once

#include "coach/finding.hpp"
#include "input/bindings.hpp"
#include "view/layout.hpp"

namespace blocks {

constexpr std::string_view kNothingToFix = "Nothing to fix.";

// Returns the finding's reason. For a finesse fault, the shorter key sequence follows it.
std::string finding_text(const Finding& finding, const Bindings& bindings);

// The coach's panel has this many rows inside its frame.
constexpr int kCoachRows = 3;
constexpr int kCoachPanelHeight = kCoachRows + 2;

// Returns a row for each of the first kCoachRows findings, with its cost on the right. If there are
// no findings, it returns one row that says so.
TextRows finding_rows(const std::vector<Finding>& findings, const Bindings& bindings);

// Draws the rows of finding_rows() in a frame. A long row is wrapped, and a finding that does not
// fit whole is left out.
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
