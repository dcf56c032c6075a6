// The size of an attack, and the queue of garbage that a player has yet to receive.
#pragma once

#include <vector>

#include "game/rule_sets.hpp"

namespace blocks {

// Returns the rows of garbage that a clear sends, before any cancelling, at a time in the round.
int attack_of(const Rules& rules, const Clear& clear, Ms time = 0);

// IncomingGarbage holds the rows that opponents have sent and that have not yet risen, oldest
// first.
class IncomingGarbage {
 public:
  // Adds rows that all have their hole in the column `hole`. Until `ready_time` they can only be
  // cancelled.
  void add(int rows, int hole, Ms ready_time);

  // Removes up to `rows` of the oldest rows, and returns how many it removed.
  int cancel(int rows);

  // Removes up to `max_rows` rows that are ready to rise, and returns the hole column of each.
  std::vector<int> take_ready(Ms now, int max_rows);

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
