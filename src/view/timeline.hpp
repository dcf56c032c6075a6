// Draws a round's timeline: the height of the stack, the attack and the garbage, and under them a
// mark for each turning point.
#pragma once

#include "coach/finding.hpp"
#include "coach/story.hpp"
#include "view/widgets.hpp"

namespace blocks {

struct TimelineScene {
  const RoundStory& round;
  // In versus the timeline shows attack, and otherwise it shows cleared lines.
  bool versus;
  std::span<const Finding> turning_points;
  int selected = -1;
};

void draw_timeline(Canvas& canvas, const Theme& theme, Rect area, const TimelineScene& scene);

// Returns the same timeline as lines of text, with one line for the stack.
std::vector<std::string> timeline_lines(const TimelineScene& scene, int width);

}  // namespace blocks
