#include "game/events.hpp"

#include <algorithm>

namespace blocks {

void EventLog::add(Ms time, Event::What what) {
  if (std::ssize(events_) == 2 * kRemembered) {
    events_.erase(events_.begin(), events_.begin() + kRemembered);
    forgotten_ += kRemembered;
  }
  events_.push_back({time, std::move(what)});
}

std::span<const Event> EventLog::since(int count) const {
  return std::span(events_).subspan(std::clamp(count, forgotten_, this->count()) - forgotten_);
}

}  // namespace blocks
