// The results screens: results.cpp draws the end of a solo game, and match_result.cpp draws the end
// of a versus match.
#pragma once

#include "formats/playback.hpp"
#include "profile/scores.hpp"
#include "view/page.hpp"

namespace blocks {

// Everything that a results screen shows.
struct ResultsScene {
  // The coach's panel has room for this many findings.
  static constexpr int kMaxFindings = 3;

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
  // This is true if the user only watched the match.
  bool watched = false;

  // Returns the game's place in its top ten, counting from 1, or 0 if it is not in the top ten.
  int rank() const;
  // A game on a seed that the player chose is never a new best.
  bool new_best() const;
};

// The confetti for a new best lasts this long.
constexpr Ms kConfettiTime = 2200;

// In a window that is too small for their panels, both screens are drawn as a scrolling page.
// Page::draw() explains `scroll`.
void draw_solo_result(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                      const TextRows& keys, int& scroll);
void draw_match_result(Canvas& canvas, const Theme& theme, const ResultsScene& result,
                       const TextRows& keys, int& scroll);

// Charts the times or scores of games in one category. The games must be in the order played.
void draw_progress_chart(Canvas& canvas, const Theme& theme, Rect area,
                         const std::vector<Score>& games);

// ---- Shared by results.cpp, match_result.cpp and splits.cpp ----

constexpr std::string_view kReplayNotSaved = "the replay was not saved";

bool ranked_by_time(const Match& match);
// Formats milliseconds as seconds if the mode is ranked by time, and otherwise formats points.
std::string seconds_or_points(const Match& match, std::int64_t amount);

constexpr int kCoachPanelHeight = ResultsScene::kMaxFindings + 2;
void draw_coach_panel(Canvas& canvas, const Theme& theme, Rect frame, const ResultsScene& result);

// These two functions return sections of the scrolling page, wrapped to its width.
TextRows advice_rows(const ResultsScene& result, int width);
TextRows saved_as_rows(const ResultsScene& result, int width);

}  // namespace blocks
