// The coach's findings as they are shown: in a line each, and as moves in a well.
#pragma once

#include "coach/finding.hpp"
#include "input/bindings.hpp"
#include "view/layout.hpp"

namespace blocks {

constexpr std::string_view kNothingToFix = "Nothing to fix.";

std::string sentence_of(const Finding& finding, const Bindings& bindings);  // with any shorter keys
TextRows finding_rows(const std::vector<Finding>& findings, const Bindings& bindings,
                      std::size_t most);

// The moves are numbered, and all stand on the first board: rows that they clear are left in.
void draw_moves(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Rules& rules,
                const Board& board, const std::vector<Move>& moves, const std::vector<Point>& holes,
                const std::string& caption);

// The held piece and the previews, small, on two rows and under their labels.
void draw_pieces_to_come(Canvas& canvas, const Theme& theme, Rect area, const Engine& engine);

}  // namespace blocks
