// The host's extra duties in a match of more than two.
#pragma once

#include "online/local_side.hpp"

namespace blocks {

// Plays the host's bots, and keeps the lockstep match moving when a guest's inputs do not come.
//
// A guest who is not playing just now is never waited for. A guest who is playing may fall
// kMaxLag behind the host, and is then put out of the round. That is less than the lead that a
// player's own game may have, so nobody else's game has to stop.
class Referee {
 public:
  static constexpr Ms kMaxLag = 3000;

  // The last `bot_count` sides are the host's bots.
  Referee(std::shared_ptr<Lockstep> lockstep, int bot_count);

  // `time` is that of the host's own game. While the host is `cut_off`, the fault is probably in
  // its own link, so nobody is put out until the guests have had time to come back.
  void update(Ms time, bool cut_off, Micros now);
  // Gives one bot a slice of background work. Returns true if there may be more to do.
  bool think();

 private:
  std::shared_ptr<Lockstep> lockstep_;
  std::vector<std::unique_ptr<LocalSide>> bots_;
  Micros lenient_until_ = 0;
};

}  // namespace blocks
