// The bot's judgement: what it measures in a move and in a stack, and how much each measure counts.
#pragma once

#include <array>

#include "search/grid.hpp"

namespace blocks {

// How much each measure counts. One that is left at 0 is not looked at.
struct Weights {
  // Of the stack that a line of play leaves:
  int row_transitions = 0;     // changes between filled and empty, along every row
  int column_transitions = 0;  // and up every column
  int holes = 0;               // empty cells with a filled one somewhere above
  int rows_with_holes = 0;
  int hole_depth = 0;  // filled cells with an empty one somewhere below
  int wells = 0;       // 1 + 2 + ... + depth for each open well but the deepest
  int main_well = 0;   // that sum for the deepest
  int ready_rows = 0;  // rows, up to four, that an I would clear there
  int bumps = 0;       // steps between neighbouring columns, leaving out the deepest
  int steepness = 0;   // the same steps, squared
  int height = 0;
  int danger = 0;       // height above half way, with incoming garbage, squared
  int valley = 0;       // steps up on the way from the middle to a wall, which 20G cannot climb
  int empty_slot = 0;   // a slot for a T-spin that would clear nothing yet,
  int single_slot = 0;  // one row,
  int double_slot = 0;  // or two
  int chain_alive = 0;  // the next difficult clear would be back to back
  int holds_t = 0;
  int over_garbage = 0;  // filled cells above the holes of the top two garbage rows
  // Of each move on the way:
  int landing = 0;      // its height, in half rows
  int plain_clear = 0;  // one to three rows without a spin
  int lines = 0;
  int attack = 0;
  int wasted_t = 0;  // a T that made no spin clear
  int dug = 0;       // garbage rows cleared
};

enum class Aim { Survive, Attack, Dig, Quads };
const Weights& weights_for(Aim aim);

struct Stack {
  Grid grid;
  int garbage = 0;   // rows of it, at the bottom
  int incoming = 0;  // rows waiting to rise
};

int height_of(const Grid& grid, int width);
int holes_in(const Grid& grid, int width);
int ready_rows(const Grid& grid, int width);  // that an I would clear in the deepest column
bool has_spin_slot(const Grid& grid, int width);

// The weighted sum of the features that the cells alone decide.
int evaluate(const Stack& stack, int width, const Weights& weights);

}  // namespace blocks
