// Puzzles that no drill deals: a mistake from the player's own game, and a quiz made from a fumen.
#pragma once

#include "coach/finding.hpp"
#include "formats/editor_state.hpp"
#include "practice/puzzle.hpp"

namespace blocks {

constexpr int kMaxTSpinLines = 3;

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

// Makes a quiz from the editor's position. If the position came from a fumen whose pages play
// pieces, the goal is taken from those moves. Otherwise the goal is a perfect clear or, failing
// that, the largest T-spin within three pieces. Throws an Error if there is no such goal.
Puzzle make_quiz(const EditorState& state);

}  // namespace blocks
