// The figures and the callouts that are shown while a game is played.
#pragma once

#include "game/game.hpp"
#include "view/widgets.hpp"

namespace blocks {

struct Figure {
  std::string label;
  std::string value;
  bool warns = false;

  bool operator==(const Figure&) const = default;
};

// A GoalFigure gives the lines or the time that remain, or the level or lines of an endless game.
struct GoalFigure {
  std::string label;
  // A narrow panel uses this label.
  std::string short_label;
  std::string value;

  bool operator==(const GoalFigure&) const = default;
};

// Returns the score or the time, whichever the mode is ranked by.
Figure main_figure(const Game& game);
GoalFigure goal_figure(const Game& game);
std::vector<Figure> minor_figures(const Game& game);

// Returns the rows that breaking back-to-back would send, before margin time.
int surge_charge(const Game& game);

// Returns the figures that are shown only while they are above zero: the rows hidden above the
// board, and the back-to-back count that is building towards a surge.
std::vector<Figure> temporary_figures(const Game& game);

// Returns whether a clear was made with the best spin that its piece has.
bool is_celebrated_spin(const Clear& clear);

// Returns the share of the lines that came from quads, such as "75%".
std::string quad_rate_text(const Stats& stats);

// Returns the progress towards the time limit, the goal or the next level.
int percent_done(const Game& game);

// A combo of this length is celebrated with effects and large letters.
constexpr int kLongCombo = 4;

// Words that announce a clear, such as "T-SPIN DOUBLE".
struct Callout {
  std::string text;
  Tone tone = Tone::Strong;
  // A notable clear also has a few letters for the large font, drawn in the colour of a piece.
  std::string large_text{};
  Shape color = Shape::I;
  // If this is set, `text` is not drawn under the large letters.
  bool large_text_says_all = false;

  bool operator==(const Callout&) const = default;
};

// Returns the callouts of a recent clear, the most notable first.
std::vector<Callout> callouts(const Game& game);

}  // namespace blocks
