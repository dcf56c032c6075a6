// A box over the screen that opened it, which takes the keys until it is closed.
#pragma once

#include "screens/menu.hpp"
#include "screens/screen.hpp"

namespace blocks {

// It closes only when one of its actions goes back, or elsewhere.
struct Dialog {
  TextRows text;
  Menu menu{};
  std::function<void(const Keystroke&)> other_key;  // one that the menu did not take
};

ScreenPtr dialog_screen(Dialog dialog);

}  // namespace blocks
