// Puzzles that nobody dealt: a player's own mistake, and a friend's fumen.
#pragma once

#include "coach/finding.hpp"
#include "formats/editor_state.hpp"
#include "practice/puzzle.hpp"

namespace blocks {

// All that has to be kept of a mistake to pose it again.
struct Mistake {
  const Rules* rules = nullptr;
  StartPosition position{};
  int spin_rows = 0;  // that an open T-spin would have cleared, if that was it
  bool operator==(const Mistake&) const = default;
};

// Nothing unless it is about the stack, and the move that was made would fail as an answer.
std::optional<Mistake> mistake_in(const Finding& finding);
Puzzle puzzle_of(const Mistake& mistake);

// The goal is to do as the fumen's pages do, if they play any pieces. Or else it is a perfect
// clear, or else the largest T-spin within three pieces. An Error if there is none.
Puzzle quiz_from(const EditorState& state);

}  // namespace blocks
