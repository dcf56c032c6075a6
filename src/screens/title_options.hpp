// The options of the next game, which the title screen lists and remembers from run to run.
#pragma once

#include "store/store.hpp"

namespace blocks {

// The items of the title menu, in the order in which they are listed.
// clang-format off
enum class TitleItem {
  Mode, Rules, Opponent, Rounds, Level, Gravity, Goal,
  Continue,
  Practice, Online, Watch, Records, Settings, Help
};
// clang-format on

// The items before Continue are the options of the next game.
inline bool is_game_option(TitleItem item) { return item < TitleItem::Continue; }

// The items after Continue are the links to the other screens.
inline bool is_link(TitleItem item) { return item > TitleItem::Continue; }

// An option's values are written as they are in Fields. An empty value stands for the default.
using OptionValues = std::vector<std::string>;

struct GameOption {
  TitleItem id;
  const char* label;
  std::string shown_value;
  // The option sets this field of the setup to one of the values.
  const char* field;
  OptionValues values;
};

// Returns the setup of the next game.
Setup chosen_setup(const Store& store);
// Returns the options that apply to the setup's mode.
std::vector<GameOption> game_options(const Setup& setup);
// Chooses the option's previous or next value, and saves the choice.
void step_option(Store& store, const GameOption& option, int direction);

}  // namespace blocks
