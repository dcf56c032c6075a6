// Scores as aligned rows, for the screen and for `blocks scores` alike.
#pragma once

#include "store/scores.hpp"
#include "view/widgets.hpp"

namespace blocks {

TextRows score_rows(const std::vector<Score>& top, int width);  // a narrow table drops columns
std::string score_headings(const Mode& mode, int width);        // over the figures of those
TextRows record_rows(const Scores& scores);                     // one for each bot

}  // namespace blocks
