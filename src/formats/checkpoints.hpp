// Copies of a match from along its way, so that going back costs the same however long it is.
#pragma once

#include <vector>

#include "game/match.hpp"

namespace blocks {

struct Checkpoint {
  Match match;
  std::size_t inputs;  // that had been applied
};

class Checkpoints {
 public:
  // One is taken after so many inputs or so much time, whichever comes first. Each is some 10 kB.
  static constexpr std::size_t kInputsApart = 1024;
  static constexpr Ms kTimeApart = 120'000;

  void offer(const Match& match, std::size_t inputs);  // as the match goes along
  void drop_after(const Match& match, std::size_t inputs);

  // The last that is still short of a time, or of the first side's locking so many pieces.
  const Checkpoint* before_time(Ms time) const;
  const Checkpoint* before_piece(int pieces) const;

 private:
  std::vector<Checkpoint> taken_;
};

}  // namespace blocks
