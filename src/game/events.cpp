// The log of a game's latest events.
#include "game/events.hpp"

#include <algorithm>

namespace blocks {

void EventLog::add(Ms time, Event::Data data) {
  if (std::ssize(events_) == 2 * kMinRetained) {
    events_.erase(events_.begin(), events_.begin() + kMinRetained);
    discarded_ += kMinRetained;
  }
  events_.push_back({time, std::move(data)});
}

std::span<const Event> EventLog::since(int earlier_count) const {
  const int first = std::clamp(earlier_count, discarded_, count());
  return std::span(events_).subspan(first - discarded_);
}

}  // namespace blocks
