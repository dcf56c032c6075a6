// Divides a replay into its rounds. A solo game is one round.
#pragma once

#include <vector>

#include "formats/replay.hpp"

namespace blocks {

struct RoundSummary {
  struct Side {
    Stats stats{};
    bool won = false;
    // This many pieces left the stack higher than the board, by at most `rows_above_board` rows.
    int pieces_above_board = 0;
    int rows_above_board = 0;
  };

  // Rounds are numbered from 0, as by Match::round().
  int number = 0;
  // These are the match's times at the end of the countdown and at the end of the round.
  Ms start = 0;
  Ms end = 0;
  // These are indexes into the replay's inputs.
  std::size_t first_input = 0;
  std::size_t end_input = 0;
  bool finished = false;
  // The round stands in for one that could not be imported.
  bool refused = false;
  std::vector<Side> sides{};
};

// Plays the whole replay.
std::vector<RoundSummary> rounds_of(const Replay& replay);

// Returns the replay of just one round, without a result. The round keeps its number, but its time
// and its pieces count from its own start.
Replay cut_to_round(const Replay& replay, const RoundSummary& round);

}  // namespace blocks
