// The events that a game reports, each with its time. Sound, saving, the coach and the animations
// all read them.
//
// Events depend only on the inputs, so a replay has the same events at the same times. An animation
// can be drawn from the recent events and the clock, with no state of its own.
#pragma once

#include <algorithm>
#include <variant>
#include <vector>

#include "game/finesse.hpp"
#include "game/setup.hpp"

namespace blocks {

// An Ending says why a game is over, or is Playing while the game goes on. Left loses the round
// without a top-out. Only an imported game ends as Stopped, which does not lose it. Replays record
// these numbers.
enum class Ending { Playing, ToppedOut, Goal, TimeUp, Left, Stopped };

// A lock reports its events at the same time, in the order in which they are declared here, from
// Locked to Ended.
struct Locked {
  Piece piece;
  Placed placed;
  // This is empty if the piece locked without a hard drop.
  std::optional<int> hard_drop_rows;
  std::optional<FinesseFault> fault;
};

// Cleared is also reported for a spin that clears no lines.
struct Cleared {
  // A Line is a full row as it was just before it cleared.
  struct Line {
    int y;
    std::array<std::uint8_t, kColumns> cells;
  };
  Clear clear;
  // The first `clear.lines` entries are the cleared rows, from the top down.
  std::array<Line, 4> lines;
};

struct LevelReached {
  int level;
};

// GarbageSent counts the rows that went to an opponent after cancelling.
struct GarbageSent {
  int rows;
};

struct GarbageRaised {
  int rows;
};

struct Ended {
  Ending ending;
};

// GarbageReceived is caused by an opponent, so it can come at any time.
struct GarbageReceived {
  int rows;
};

struct Event {
  using Data = std::variant<Locked, Cleared, LevelReached, GarbageSent, GarbageRaised, Ended,
                            GarbageReceived>;
  Ms time;
  Data data;

  // Returns the event's data if the event is of that kind, and otherwise null.
  template <typename Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&data);
  }
};

// A TimedEvent points to an event of a known kind in an EventLog, and is valid until the log
// changes. If there is no such event, `data` is null and `time` is far in the past.
template <typename Kind>
struct TimedEvent {
  Ms time = -kMaxGameTime;
  const Kind* data = nullptr;

  explicit operator bool() const { return data != nullptr; }
  const Kind* operator->() const { return data; }
};

// An EventLog stores the latest events of one game. It discards older events, so that its memory
// does not grow with the length of the game.
class EventLog {
 public:
  // The log retains between this many and twice this many of the latest events.
  static constexpr int kMinRetained = 32;

  void add(Ms time, Event::Data data) {
    if (std::ssize(events_) == 2 * kMinRetained) {
      events_.erase(events_.begin(), events_.begin() + kMinRetained);
      discarded_ += kMinRetained;
    }
    events_.push_back({time, std::move(data)});
  }

  // Returns the number of events ever added, including those that were discarded.
  int count() const { return discarded_ + static_cast<int>(events_.size()); }

  // Returns the retained events that were added after count() was `earlier_count`, oldest first.
  std::span<const Event> since(int earlier_count) const {
    const int first = std::clamp(earlier_count, discarded_, count());
    return std::span(events_).subspan(first - discarded_);
  }

  template <typename Kind>
  TimedEvent<Kind> latest() const {
    for (auto event = events_.rbegin(); event != events_.rend(); ++event) {
      if (const Kind* data = event->as<Kind>()) return {event->time, data};
    }
    return {};
  }

 private:
  std::vector<Event> events_;
  int discarded_ = 0;
};

}  // namespace blocks
