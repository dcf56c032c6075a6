// The garbage that the sandbox sends to the player, at a key or on a timer.
#pragma once

#include "input/bindings.hpp"
#include "live/live_match.hpp"

namespace blocks {

// The sandbox sends this many rows at its key, and also at each interval unless that is 0.
struct SandboxGarbage {
  int rows = 4;
  int interval_seconds = 0;
};

// Returns g, or the next letter that the player has not bound to something else.
std::optional<KeyCode> sandbox_garbage_key(const Bindings& bindings);

class GarbageTimer {
 public:
  // Sends an attack if one is due.
  void update(LiveMatch& live, const SandboxGarbage& garbage);

 private:
  Ms started_at_ = 0;
};

}  // namespace blocks
