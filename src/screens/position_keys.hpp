// The keys that take a position on show to the sandbox, the editor or the clipboard.
#pragma once

#include "game/match.hpp"
#include "screens/screens.hpp"

namespace blocks {

bool is_position_key(const Keystroke& key);
void take_position_key(AppContext& app, const Keystroke& key, const Match& match,
                       QueueExtent extent = QueueExtent::ToEndOfBag);

TextRows position_key_rows(const Bindings& bindings);

}  // namespace blocks
