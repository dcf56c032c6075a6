// The player's real key bindings, as short lists to show beside a well.
#pragma once

#include "game/setup.hpp"
#include "view/widgets.hpp"

namespace blocks {

Rows piece_controls(const Bindings& bindings, KeySet set, const Rules& rules);
Rows game_controls(const Settings& settings, const Mode& mode);

}  // namespace blocks
