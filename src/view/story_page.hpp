// Draws the first page of a review: one round's timeline, the selected turning point, the rounds or
// the turning points as a list, the habits, and the round's figures.
#pragma once

#include "view/review_text.hpp"

namespace blocks {

// The page lists this many habits, each with a number key that starts its drill.
constexpr int kHabitsOnStoryPage = 2;

struct StoryScene {
  const Review& review;
  // This is an index into the story's rounds.
  int round_index;
  std::span<const Finding> turning_points;
  // This is -1 if the round has no turning points.
  int selected;
  const Bindings& bindings;
};

// Uses the whole window but its last row, which is left for the key hints. A small window has only
// the timeline and the turning point.
void draw_story_page(Canvas& canvas, const Theme& theme, const StoryScene& scene);

// Returns the page of details: every habit with its evidence, where the time went, and the figures
// of the match and of each round.
TextRows review_detail_rows(const Review& review, int width);

}  // namespace blocks
