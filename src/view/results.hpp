// The results screens: results.cpp draws the end of a solo game, and match_result.cpp draws the end
// of a versus match.
#pragma once

#include "formats/playback.hpp"
#include "profile/scores.hpp"
#include "view/page.hpp"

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

// Returns true if a solo game topped out with too few lines for its figures to mean anything.
bool ended_early(const Match& match);

// The confetti for a new best lasts this long.
constexpr Ms kConfettiTime = 2200;

// In a window that is too small for their panels, both screens show their page of details.
// Page::draw() explains `scroll`.
void draw_solo_result(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                      const TextRows& keys, int& scroll);
void draw_match_result(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                       const TextRows& keys, int& scroll);

// Charts the times or scores of games in one category. The games must be in the order played.
void draw_progress_chart(Canvas& canvas, const Theme& theme, Rect area,
                         const std::vector<Score>& games);

constexpr std::string_view kReplayNotSaved = "the replay was not saved";

}  // namespace blocks
