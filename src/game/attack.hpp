// The attack table for versus, and the queue of garbage that a player has yet to receive.
#pragma once

#include <vector>

#include "engine.hpp"
#include "game/setup.hpp"

namespace blocks {

// Returns the rows of garbage that a clear sends, before any cancelling.
int attack_of(const Clear& clear);

// IncomingGarbage holds the rows that the opponent has sent and that have not yet risen, oldest
// first.
class IncomingGarbage {
 public:
  // A row is ready to rise this long after it is added. Until then it can only be cancelled.
  static constexpr Ms kDelay = 500;
  static constexpr int kMaxRowsPerLock = 8;

  // Adds rows that all have their hole in the column `hole`.
  void add(int rows, int hole, Ms now);

  // Removes up to `rows` of the oldest rows, and returns how many it removed.
  int cancel(int rows);

  // Removes the rows that rise at one lock, and returns the hole column of each.
  std::vector<int> take_ready(Ms now);

  int rows() const { return static_cast<int>(rows_.size()); }
  int ready_rows(Ms now) const;

 private:
  struct Row {
    int hole;
    Ms ready_time;
  };
  std::vector<Row> rows_;
};

}  // namespace blocks
