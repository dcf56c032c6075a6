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
  int hole_depth = 0;   // filled cells with an empty one somewhere below
  int overhangs = 0;    // holes with two open columns beside them, to slide a piece in
  int wells = 0;        // 1 + 2 + ... + depth for each open well but the deepest
  int main_well = 0;    // that sum for the deepest
  int well_second = 0;  // the deepest is the second column from a wall,
  int well_third = 0;   // the third,
  int well_inner = 0;   // or further in
  int ready_rows = 0;   // rows, up to four, that an I would clear there
  int bumps = 0;        // steps between neighbouring columns, leaving out the deepest
  int steepness = 0;    // the same steps, squared
  int chequer = 0;      // the surplus of one colour, were the stack a chessboard; only a T mends it
  int height = 0;
  int danger = 0;         // height above half way, with incoming garbage, squared
  int valley = 0;         // steps up on the way from the middle to a wall, which 20G cannot climb
  int empty_slot = 0;     // a slot for a T-spin that would clear nothing yet,
  int single_slot = 0;    // one row,
  int double_slot = 0;    // or two
  int upright_empty = 0;  // likewise, for a slot that takes the T upright
  int upright_single = 0;
  int upright_double = 0;
  int upright_triple = 0;
  int second_slot = 0;     // the percentage that a slot counts if it is open only after another
  int slot_wait = 0;       // pieces until a T comes for a slot
  int near_perfect = 0;    // no holes, and eight pieces at most could fill the rows that it has
  int nearer_perfect = 0;  // for each piece fewer
  int chain_alive = 0;     // the next difficult clear would be back to back
  int combo_alive = 0;     // clears in a row so far, up to four
  int holds_t = 0;
  int holds_i = 0;
  int over_garbage = 0;       // filled cells above the holes of the top two garbage rows
  int over_deep_garbage = 0;  // and of the next two
  int first_gaps = 0;         // empty cells in the rows that must go to uncover the top row's hole,
  int second_gaps = 0;        // and in the further ones for each row below
  int third_gaps = 0;
  int fourth_gaps = 0;
  // Of each move on the way:
  int landing = 0;      // its height, in half rows
  int plain_clear = 0;  // one to three rows without a spin
  int spin_single = 0;
  int combo = 0;  // clears in a row before it
  int lines = 0;
  int attack = 0;
  int wasted_t = 0;  // a T that made no spin clear
  int dug = 0;       // garbage rows cleared
  int haste = 0;     // the percentage by which a move's reward counts more, for each move sooner
};

enum class Strategy { Survive, Attack, Duel, Dig, Quads };  // to duel is to attack under attack
const Weights& weights_for(Strategy strategy);  // which make moves that a person can follow
const Weights& expert_weights_for(Strategy strategy);

struct Stack {
  Grid grid;
  int garbage = 0;   // rows of it, at the bottom
  int incoming = 0;  // rows waiting to rise
};

int height_of(const Grid& grid, int width);
int holes_in(const Grid& grid);
int ready_rows(const Grid& grid, int width);  // that an I would clear in the deepest column
bool has_spin_slot(const Grid& grid);

// The weighted sum of the features that the cells decide. A T is `t_wait` pieces away.
int evaluate(const Stack& stack, int width, const Weights& weights, int t_wait);

}  // namespace blocks
