// Makes a puzzle from a mistake in the player's own game.
#pragma once

#include "coach/finding.hpp"
#include "practice/puzzle.hpp"

namespace blocks {

// A Mistake holds as much of a finding as is needed to set it as a puzzle later.
struct Mistake {
  const Rules* rules = nullptr;
  StartPosition position{};
  // If the mistake was a missed T-spin, this is the lines that it would have cleared, and else 0.
  int spin_lines = 0;
  bool operator==(const Mistake&) const = default;
};

// Returns the mistake of a stack finding. Returns nothing for another kind of finding, for a puzzle
// that could not be solved, or if the move that the player made would solve the puzzle.
std::optional<Mistake> mistake_from_finding(const Finding& finding);

Puzzle mistake_puzzle(const Mistake& mistake);

}  // namespace blocks
