#include "screens/stack.hpp"

#include <algorithm>
#include <utility>

namespace blocks {

void ScreenStack::note_change() {
  const auto found = std::find_if(screens_.rbegin(), screens_.rend(), [](const ScreenPtr& screen) {
    return !screen->traits().overlay;
  });
  if (found != screens_.rend()) base_ = found->get();
  changed_ = true;
}

void ScreenStack::push(ScreenPtr screen) {
  if (!empty() && !screen->traits().overlay) base().interrupt();
  screens_.push_back(std::move(screen));
  note_change();
}

void ScreenStack::pop() {
  top().close();
  closed_.push_back(std::move(screens_.back()));
  screens_.pop_back();
  note_change();
}

void ScreenStack::replace(ScreenPtr screen) {
  while (top().traits().overlay) pop();
  pop();
  push(std::move(screen));
}

void ScreenStack::clear() {
  while (!empty()) pop();
}

bool ScreenStack::back_to_editor() {
  const auto is_editor = [](const ScreenPtr& screen) { return screen->traits().is_editor; };
  if (std::none_of(screens_.begin(), screens_.end(), is_editor)) return false;
  while (!is_editor(screens_.back())) pop();
  changed_ = true;
  return true;
}

// A screen that has just come to the top may move on at once, as a game that is already over does.
bool ScreenStack::settle(Micros now) {
  const bool changed = changed_;
  while (std::exchange(changed_, false) && !empty()) top().enter(now);
  closed_.clear();
  return changed;
}

}  // namespace blocks
