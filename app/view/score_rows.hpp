// Scores as aligned rows, for the screen and for `blocks scores` alike.
#pragma once

#include "app/store/scores.hpp"
#include "app/view/widgets.hpp"

namespace blocks {

Rows score_rows(const std::vector<Score>& top, int width);  // a narrow table drops columns
Rows record_rows(const Scores& scores);                     // one for each bot

}  // namespace blocks
