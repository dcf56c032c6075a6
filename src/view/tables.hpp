// A career in rows of text, for the Stats screen and `blocks stats` alike.
#pragma once

#include "profile/scores.hpp"
#include "profile/stats.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Each list is cut to its `most` latest or commonest, and is left out if it would be empty.
TextRows summary_rows(const CategoryStats& career);
TextRows best_rows(const CategoryStats& career, std::size_t most);
TextRows week_rows(const CategoryStats& career, std::size_t most, int width);
TextRows fault_rows(const CategoryStats& career, std::size_t most);

std::string result_text(const Category& category, std::int64_t result,
                        int decimals);  // a time or a score

// Scores as aligned rows, for the screen and for `blocks scores` alike.

TextRows score_rows(const std::vector<Score>& top, int width);  // a narrow table drops columns
std::string score_headings(const Mode& mode, int width);        // over the figures of those
TextRows record_rows(const Scores& scores);                     // one for each bot

// What is known of the terminal, for the doctor on screen and for the doctor in a pipe.

TextRows display_facts(const Display& display);
TextRows keyboard_facts(std::string_view kind, bool releases);

}  // namespace blocks
