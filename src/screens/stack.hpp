// The screens that are open, the latest on top.
//
// A screen may change the stack from within any of its own calls. One that is taken off lives on
// until settle(), which the App calls when no screen is running.
#pragma once

#include "screens/screen.hpp"

namespace blocks {

class ScreenStack {
 public:
  bool empty() const { return screens_.empty(); }
  bool changed() const { return changed_; }  // and not yet settled
  Screen& top() const { return *screens_.back(); }
  Screen& base() const { return *base_; }  // the highest that is no overlay

  void push(ScreenPtr screen);
  void pop();
  void replace(ScreenPtr screen);  // the base, with its overlays
  void clear();
  bool back_to_editor();  // closes all above it; false if it is not open

  bool settle(Micros now);  // enters a new top; true if anything has changed

 private:
  void note_change();
  std::vector<ScreenPtr> screens_;
  std::vector<ScreenPtr> closed_;
  Screen* base_ = nullptr;
  bool changed_ = false;
};

}  // namespace blocks
