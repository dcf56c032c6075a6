#include "screens/router.hpp"

#include <algorithm>

namespace blocks {

void Router::open(ScreenPtr screen, Place place) {
  if (place == Place::ReplaceCurrent) {
    while (top().traits().overlay) back();
    back();
  }
  if (!empty() && !screen->traits().overlay) current().on_interrupt();
  screens_.push_back(std::move(screen));
  changed_ = true;
}

void Router::back() {
  top().on_close();
  closed_.push_back(std::move(screens_.back()));
  screens_.pop_back();
  changed_ = true;
}

void Router::close_all() {
  while (!empty()) back();
}

bool Router::back_to_editor() {
  const auto is_editor = [](const ScreenPtr& screen) { return screen->traits().is_editor; };
  if (std::none_of(screens_.begin(), screens_.end(), is_editor)) return false;
  while (!is_editor(screens_.back())) back();
  changed_ = true;
  return true;
}

Screen& Router::current() const {
  std::size_t index = screens_.size() - 1;
  while (index > 0 && screens_[index]->traits().overlay) --index;
  return *screens_[index];
}

std::optional<Question> Router::question_before(const Keystroke& key) const {
  if (!key.is(Command::Quit)) return current().question_before(key);
  for (const ScreenPtr& screen : screens_) {
    if (std::optional<Question> question = screen->question_before(key)) return question;
  }
  return std::nullopt;
}

// Entering a screen can navigate again: a resumed game that is already over opens its results.
bool Router::finish_navigation(Micros now) {
  const bool changed = changed_;
  while (changed_) {
    changed_ = false;
    if (!empty()) top().on_enter(now);
  }
  closed_.clear();
  return changed;
}

}  // namespace blocks
