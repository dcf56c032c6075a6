// A piece's whole life, as the coach looks back on it.
#pragma once

#include <vector>

#include "formats/playback.hpp"
#include "search/planner.hpp"

namespace blocks {

struct Turn {
  int number;  // counts locks from 1
  int round;
  Engine engine;  // as the piece came in
  Position position;
  Move move{};
  Locked lock{};
  Grid after{};    // once rows have cleared and garbage has risen
  int raised = 0;  // rows of it
  Ending ending = Ending::Playing;
  Ms time = 0;          // from its coming in to its lock
  Ms longest_wait = 0;  // without a key
  int keys = 0;

  const Rules& rules() const { return engine.rules(); }
  std::string letter() const { return {kShapeLetters[static_cast<int>(lock.piece.shape)]}; }
};

// Plays the first side's next piece. Nothing if its round ends first.
std::optional<Turn> next_turn(Playback& playback, const Replay& replay);

}  // namespace blocks
