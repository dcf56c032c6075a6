// What happened in a game, and when. Sound, saving, the coach and animation all learn of it here.
//
// Events follow from the inputs like everything else, so a replay has the same ones at the same
// times, and an effect drawn from the recent ones needs no state of its own.
#pragma once

#include <variant>
#include <vector>

#include "game/finesse.hpp"
#include "game/setup.hpp"

namespace blocks {

enum class Ending { Playing, ToppedOut, Goal, TimeUp };

// The events of one lock come in this order, all at the same time.
struct Locked {
  Piece piece;
  Placed placed;
  std::optional<int> dropped;  // the rows of its hard drop; nothing if it locked by itself
  std::optional<FinesseFault> fault;
};
struct Cleared {  // or a T spun in and cleared nothing
  struct Line {
    int y;  // where it was
    std::array<std::uint8_t, kColumns> cells;
  };
  Clear clear;
  std::array<Line, 4> lines;  // the first clear.lines of them, from the top
};
struct LevelReached {
  int level;
};
struct GarbageSent {  // to the other side, after any cancelling
  int rows;
};
struct GarbageRaised {
  int rows;
};
struct Ended {
  Ending ending;
};
// This one comes from the other side, at any moment.
struct GarbageReceived {
  int rows;
};

struct Event {
  using What = std::variant<Locked, Cleared, LevelReached, GarbageSent, GarbageRaised, Ended,
                            GarbageReceived>;
  Ms time;
  What what;

  template <typename Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&what);
  }
};

// An event of a known kind, or none. It lasts until the game goes on.
template <typename Kind>
struct Timed {
  Ms time = -kMaxGameTime;  // long ago, if there is none
  const Kind* what = nullptr;

  explicit operator bool() const { return what != nullptr; }
  const Kind* operator->() const { return what; }
};

// The latest events of one game. It forgets the rest, so that a long game takes no more memory.
class EventLog {
 public:
  static constexpr int kRemembered = 32;  // at least

  void add(Ms time, Event::What what);

  int count() const { return forgotten_ + static_cast<int>(events_.size()); }  // of all so far
  std::span<const Event> since(int count) const;  // the oldest first, as far as it remembers

  template <typename Kind>
  Timed<Kind> latest() const {
    for (auto event = events_.rbegin(); event != events_.rend(); ++event) {
      if (const Kind* what = event->as<Kind>()) return {event->time, what};
    }
    return {};
  }

 private:
  std::vector<Event> events_;
  int forgotten_ = 0;
};

}  // namespace blocks
