// One side of an online match that is played on this machine, by a person or by a bot.
#pragma once

#include "live/live_match.hpp"
#include "online/lockstep.hpp"

namespace blocks {

// The side's game runs in a LiveMatch of its own, ahead of the lockstep match. There it is always
// side 0, whereas in the lockstep match the host is.
class LocalSide {
 public:
  LocalSide(const Setup& setup, int side);

  int side() const { return side_; }
  LiveMatch& live() { return live_; }

  // Promises that the side has no more inputs before `time`. The lockstep match, if there is one,
  // gets the promise and the new inputs.
  void confirm_until(Ms time, Lockstep* lockstep);
  Ms confirmed_until() const { return confirmed_until_; }
  // Returns the inputs up to the last confirmation, marked with side().
  std::span<const Input> inputs() const { return inputs_; }

  void sync_with(const Lockstep& lockstep) { live_.sync_with_lockstep(lockstep.match(), side_); }

 private:
  int side_;
  LiveMatch live_;
  std::vector<Input> inputs_;
  Ms confirmed_until_ = 0;
};

}  // namespace blocks
