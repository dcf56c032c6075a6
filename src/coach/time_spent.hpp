// Adds up where the time of a game went.
#pragma once

#include <string>

#include "coach/piece_summary.hpp"

namespace blocks {

class TimeSpent {
 public:
  void add(const PieceSummary& piece);

  // Returns a sentence whose times add up to the whole game, or "" unless it is a timed solo game
  // of some length. `match` is the game at its end.
  std::string text(const Match& match) const;

 private:
  Ms thinking_ = 0;
  Ms moving_ = 0;
  Ms extra_keys_ = 0;
  Ms dropping_ = 0;
};

}  // namespace blocks
