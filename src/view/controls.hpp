// Lists of key hints to show beside a well. They use the player's own bindings, and leave out any
// action that has no key.
#pragma once

#include "game/setup.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Returns false if the rules have buttons, and none of them is for this action.
bool can_use(Action action, const Rules& rules);

// Returns the keys that move, rotate, drop and hold a piece.
TextRows piece_controls(const Bindings& bindings, KeySet key_set, const Rules& rules);

// Returns the keys for the sonic drop and the 180, which piece_controls() leaves out. The coach's
// hints may use these keys.
TextRows extra_controls(const Bindings& bindings, const Rules& rules);

// Returns the keys that act on the whole game, such as pause, undo and restart.
TextRows game_controls(const Bindings& bindings, const Mode& mode, const Settings& settings);

// Returns a highlighted row for each action that a lesson teaches.
TextRows lesson_controls(const Bindings& bindings, const Keys& actions);

}  // namespace blocks
