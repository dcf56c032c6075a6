// What the results of a solo game say: the headline, the rank, how the game compares with others,
// and the figures that matter in its mode. Nothing here draws.
#pragma once

#include "view/results.hpp"

namespace blocks {

// A game that tops out with fewer lines gets a tip in place of figures, and is never a new best.
constexpr int kMinLinesForFullResults = 4;

bool ranked_by_time(const Match& match);
// Formats milliseconds as seconds if the mode is ranked by time, and otherwise formats points.
std::string seconds_or_points(const Match& match, std::int64_t amount);

// Returns true if a game against the clock topped out, so that it has no time to show.
bool missed_goal(const Match& match);
// Returns a text such as "12 of 40 lines".
std::string goal_progress_text(const Match& match);
// Returns the score, the time, or the lines of a missed goal, in characters of the large font.
std::string headline_text(const Match& match);

// Returns a label such as "NEW BEST", "RANK 3" or "unranked", or an empty string if none applies.
std::string rank_label(const ResultsScene& result);
Tone rank_tone(const ResultsScene& result);

// Compares the game with the replay that it raced, or else with the best of the other games.
TextRow comparison_row(const ResultsScene& result);
// Returns up to `max_games` of the latest games in this game's category, the oldest first.
std::vector<Score> latest_games(const ResultsScene& result, int max_games);
// Returns a blank row if there are too few games to average.
TextRow recent_average_row(const ResultsScene& result);

// Returns the four figures that matter most in the game's mode, each as a label and a value.
TextRows leading_figures(const Match& match);
// Returns the leading figures, followed by all the others.
TextRows all_figures(const Match& match);
// Lists the clears that the game had, the most notable first, such as "2 quads · 1 single". The
// list ends where it would exceed `max_width`.
std::string clears_text(const Match& match, int max_width);

}  // namespace blocks
