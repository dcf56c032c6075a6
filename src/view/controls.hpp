// The player's real key bindings, as short lists to show beside a well.
#pragma once

#include "game/setup.hpp"
#include "view/widgets.hpp"

namespace blocks {

TextRows piece_controls(const Bindings& bindings, KeySet set, const Rules& rules);
TextRows game_controls(const Bindings& bindings, const Mode& mode, const Settings& settings);

TextRows taught_controls(const Bindings& bindings, const Keys& actions);  // a row for each

TextRows rarer_controls(const Bindings& bindings, const Rules& rules);  // that hints may name

}  // namespace blocks
