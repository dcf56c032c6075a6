// What a clear sends to the other side in versus, and the garbage that waits to come in.
#pragma once

#include <vector>

#include "engine.hpp"
#include "game/setup.hpp"

namespace blocks {

int attack_of(const Clear& clear);  // in rows

// Attacks received and not yet raised, oldest first.
class IncomingGarbage {
 public:
  static constexpr Ms kDelay = 500;  // in which an attack can only be cancelled
  static constexpr int kMaxPerLock = 8;

  void add(int rows, int hole, Ms now);
  int cancel(int rows);                 // returns how many of them found something to cancel
  std::vector<int> take_ready(Ms now);  // the hole of each row that one lock lets in

  int rows() const { return static_cast<int>(rows_.size()); }
  int ready(Ms now) const;

 private:
  struct Waiting {
    int hole;
    Ms due;
  };
  std::vector<Waiting> rows_;
};

}  // namespace blocks
