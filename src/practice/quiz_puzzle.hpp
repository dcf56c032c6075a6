// Makes a puzzle from a position that the player has drawn or pasted.
#pragma once

#include "formats/editor_state.hpp"
#include "practice/puzzle.hpp"

namespace blocks {

// Makes a quiz from the editor's position. If the position came from a fumen whose pages play
// pieces, the goal is taken from those moves. Otherwise the goal is a perfect clear or, failing
// that, the largest T-spin within three pieces. Throws an Error if there is no such goal.
Puzzle make_quiz(const EditorState& state);

}  // namespace blocks
