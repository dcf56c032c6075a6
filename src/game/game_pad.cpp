#include "game/game_pad.hpp"

namespace blocks {

bool GamePad::apply(Action button, Stroke stroke) {
  if (!ActionSet(kButtons).has(button)) return false;
  const bool is_tap = stroke != Stroke::ButtonDown && stroke != Stroke::ButtonUp;
  const bool presses = stroke != Stroke::ButtonUp;
  if (presses == held_.has(button)) return false;
  if (is_tap) {
    tap(button);
  } else {
    held_.set(button, presses);
    changes_.push_back({button, presses});
  }
  return true;
}

// Quick taps of Down merge into one hold, so that a terminal's auto-repeat makes a soft drop.
void GamePad::tap(Action button) {
  int frames = 1;
  if (button == Action::SoftDrop) {
    while (!changes_.empty() && changes_.back().button == button) changes_.pop_back();
    frames = kFramesToSoftDrop;
  }
  changes_.insert(changes_.end(), frames, {button, true});
  changes_.push_back({button, false});
}

void GamePad::next_frame() {
  down_before_ = down_;
  ActionSet changed;
  auto change = changes_.begin();
  for (; change != changes_.end() && !changed.has(change->button); ++change) {
    changed.add(change->button);
    down_.set(change->button, change->down);
  }
  changes_.erase(changes_.begin(), change);
}

void GamePad::skip_backlog() {
  changes_.clear();
  down_ = held_;
}

}  // namespace blocks
