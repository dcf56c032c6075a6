// Which of a game's figures are shown as it is played, and which of them matter most.
#pragma once

#include <vector>

#include "game/game.hpp"
#include "view/widgets.hpp"

namespace blocks {

struct Figure {
  std::string label;
  std::string value;
};

Figure main_figure(const Game& game);    // what the mode is ranked by
Figure second_figure(const Game& game);  // what is left to do, or how far it has come
std::vector<Figure> quiet_figures(const Game& game);

int percent_done(const Game& game);  // of the goal, the time or the level

constexpr int kLongCombo = 4;

struct Callout {
  std::string text;
  Tone tone = Tone::Strong;
  std::string large{};  // the same in a few letters, if it is worth that
  Shape color = Shape::I;
};
std::vector<Callout> callouts(const Game& game);  // of a recent clear, the greatest first

}  // namespace blocks
