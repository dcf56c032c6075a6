// File work that waits until the frame is out. Chores are done in order, one to a turn of the loop.
//
// A chore's Error becomes a notice. One that finds its folder locked by another copy of the game is
// run again a little later, so it must be harmless to begin twice.
#pragma once

#include <functional>
#include <vector>

#include "store/notices.hpp"

namespace blocks {

class IoQueue {
 public:
  explicit IoQueue(Notices& notices) : notices_(notices) {}

  void add(std::function<void()> chore) { waiting_.push_back(std::move(chore)); }

  bool work(Micros now);  // does one, and never blocks; false if none was done
  Micros deadline() const { return tries_ > 0 ? retry_at_ : kNever; }
  void finish();  // does them all, and sleeps if it has to

 private:
  // A copy that is stopped while it holds a lock must not hold up this one's saving for good.
  static constexpr Micros kBetweenTries = 5 * kMillisecond;
  static constexpr int kMaxTries = 400;

  Notices& notices_;
  std::vector<std::function<void()>> waiting_;
  int tries_ = 0;          // of the first
  bool given_up_ = false;  // on one, so those that waited behind it have waited too
  Micros retry_at_ = 0;
};

}  // namespace blocks
