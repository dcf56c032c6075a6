// The end of a game, laid out: what it is ranked by, how it compares, and its figures.
#pragma once

#include "formats/playback.hpp"
#include "profile/scores.hpp"
#include "view/page.hpp"

namespace blocks {

struct Result {
  static constexpr int kFindings = 3;

  const Match& match;
  const Scores& scores;
  const Splits& splits;
  const Splits&
      best_splits;        // of the best before this game; empty if there is none to compare with
  std::string_view name;  // of its replay
  bool ranked = false;
  std::string player{};          // as it is being typed, if it is
  TextRows advice{};             // from the coach, a row for each finding
  std::optional<Stats> rival{};  // how the replay that it raced ended
  Ms age = kNoTime;              // of the screen, for a new best's celebration
  TextRows standing{};           // against an online opponent
  bool watched = false;          // and not played here

  int rank() const;  // from 1; 0 if it is in no top ten
  bool new_best() const;
};

void draw_coach(Canvas& canvas, const Theme& theme, Rect frame, const Result& result);
TextRows advice_for_page(const Result& result, int width);  // wrapped
TextRows file_for_page(const Result& result, int width);

constexpr Ms kCelebration = 2200;

// In a window too small for the panels, each is a page that scrolls from `top`.
void draw_result(Canvas& canvas, const Theme& theme, const Result& result, const TextRows& keys,
                 int& top);
void draw_match_result(Canvas& canvas, const Theme& theme, const Result& result,
                       const TextRows& keys, int& top);

// The ranked figures of a run of games, in the order played.
void draw_progress(Canvas& canvas, const Theme& theme, Rect area, const std::vector<Score>& games);

}  // namespace blocks
