// A box over the screen that opened it, which takes the keys until it is closed.
#pragma once

#include "screens/context.hpp"
#include "screens/menu.hpp"

namespace blocks {

// It closes only when one of its actions goes back, or elsewhere.
struct Dialog {
  TextRow title;
  TextRows text{};
  Menu menu{};
  std::function<void(const Keystroke&)> other_key;  // one that the menu did not take
  std::function<Rect(Size)> over{};                 // what it is centred on, if not the window
};

void open_dialog(AppContext& app, Dialog dialog);

}  // namespace blocks
