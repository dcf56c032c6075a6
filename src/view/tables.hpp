// Tables of statistics, high scores and terminal features, as rows of text. Each table is shown
// both on a screen and by a command: `blocks stats`, `blocks scores` or `blocks doctor`.
#pragma once

#include "profile/scores.hpp"
#include "profile/stats.hpp"
#include "view/widgets.hpp"

namespace blocks {

// ---- Statistics ----

// Returns the number of games, the time played, the pace, and the averages of the latest games.
TextRows summary_rows(const CategoryStats& stats);

// Returns a blank row, a heading and the latest personal bests, or nothing if there are no bests.
TextRows personal_best_rows(const CategoryStats& stats, std::size_t max_count);

// Returns a heading and a row for each of the latest weeks. A narrow table has fewer columns.
TextRows week_rows(const CategoryStats& stats, std::size_t max_count, int width);

// Returns a blank row, a heading and the shares of each week's attack, or nothing if none is known.
TextRows attack_share_rows(const CategoryStats& stats, std::size_t max_count, int width);

// Returns a blank row, a heading and the most common finesse faults, or nothing if there are none.
TextRows fault_rows(const CategoryStats& stats, std::size_t max_count);

// ---- High scores ----

// A table on screen has headings. A printed table has none, so its rows name their units.
enum class ScoreTable { OnScreen, Printed };

// Returns a numbered row for each score. A narrow table has only the name and the result.
TextRows score_rows(const std::vector<Score>& top_scores, int width,
                    ScoreTable table = ScoreTable::Printed);

// Returns the column headings for the right-hand part of score_rows().
std::string score_headings(const Mode& mode, int width);

// Returns a row for each bot level, with the matches won and lost against it.
TextRows bot_record_rows(const Scores& scores);

// ---- Terminal features ----

TextRows display_info_rows(const Display& display);
TextRows keyboard_info_rows(std::string_view description, bool reports_releases);

}  // namespace blocks
