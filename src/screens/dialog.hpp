// A dialog is a box that is drawn over the current screen, and takes the keys until it is closed.
#pragma once

#include "screens/context.hpp"
#include "screens/menu.hpp"

namespace blocks {

// An action that should close the dialog must do so through the Router.
struct Dialog {
  TextRow title;
  TextRows text{};
  Menu menu{};
  // This function receives every key that the menu does not use. Without it, Esc closes a dialog
  // that has a menu, and any key closes a dialog that has none.
  std::function<void(const Keystroke&)> on_other_key{};
  // This function returns the area to centre the box on. The default is the whole window.
  std::function<Rect(Size window)> background_area = Rect::of;
};

void open_dialog(AppContext& app, Dialog dialog);

}  // namespace blocks
