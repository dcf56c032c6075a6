// The data behind the results screens, and what it says of a solo game: the headline, the rank, how
// the game compares with others, and the figures that matter in its mode. Nothing here draws.
#pragma once

#include "formats/playback.hpp"
#include "profile/scores.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Everything that a results screen shows.
struct ResultsScene {
  const Match& match;
  const Scores& scores;
  const Splits& splits;
  // These are the splits of the previous best game. They are empty if there is no such game.
  const Splits& best_splits;
  // This is the name of the game's replay file. An online match has none until it is saved.
  std::string_view replay_name;
  bool save_failed = false;
  bool ranked = false;
  // While the player's name is being edited, it includes the cursor.
  std::string player_name{};
  // The coach's advice has a row for each finding, with the finding's cost as its second part.
  TextRows advice{};
  // If the game was a race against a replay, these are the replay's final statistics.
  std::optional<Stats> race_opponent{};
  // This is how long the screen has been open, which drives the confetti for a new best.
  Ms screen_age = kNoTime;
  // These rows give the player's record against an online opponent.
  TextRows online_record{};
  // These rows give the sparring bot's next strength, and the player's record against it.
  TextRows sparring_record{};
  // This is true if the user only watched the match.
  bool watched = false;
  // A newcomer whose game ended early is offered the lesson.
  bool newcomer = false;
  // The details are every figure, the seed and the name of the replay, on a scrolling page.
  bool show_details = false;

  // Returns the game's place in its top ten, counting from 1, or 0 if it is not in the top ten.
  int rank() const;
  // A new best must beat an earlier game. A game that ended early, or that was played on a seed
  // that the player chose, is never one.
  bool new_best() const;
};

constexpr std::string_view kReplayNotSaved = "the replay was not saved";

// A game that tops out with fewer lines gets a tip in place of figures, and is never a new best.
constexpr int kMinLinesForFullResults = 4;

// Returns true if a solo game topped out with too few lines for its figures to mean anything.
bool ended_early(const Match& match);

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
