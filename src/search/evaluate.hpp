// The bot's evaluation function, which scores a stack as a weighted sum of its features.
#pragma once

#include <array>

#include "search/grid.hpp"

namespace blocks {

// Each weight is the score for one unit of the feature that its comment describes. A higher score
// is better, and a weight of 0 turns the feature off. evaluate() applies the weights that depend
// only on the cells, and the Planner applies the others.
struct Weights {
  // ---- Features of the position at the end of a sequence of moves ----

  // A transition is a change between filled and empty cells along a row or a column.
  int row_transitions = 0;
  int column_transitions = 0;
  // A hole is an empty cell with a filled cell anywhere above it.
  int holes = 0;
  int rows_with_holes = 0;
  // Hole depth is the number of filled cells that lie above a hole.
  int hole_depth = 0;
  // An overhang is a hole with two open columns beside it, so that a piece can be tucked in.
  int overhangs = 0;

  // A well is a column lower than both neighbours, and counts 1 + 2 + ... + its depth. The main
  // well is the lowest column, and has a weight of its own.
  int wells = 0;
  int main_well = 0;
  // These apply when the main well is the second column from a wall, the third, or further in.
  int main_well_second_column = 0;
  int main_well_third_column = 0;
  int main_well_central = 0;
  // A row is ready for a quad if an I in the main well would clear it. At most four rows count.
  int quad_ready_rows = 0;

  // Bumpiness sums the height differences between neighbouring columns, skipping the main well.
  int bumpiness = 0;
  int bumpiness_squared = 0;
  // Parity is the surplus of one colour if the stack were a chessboard. Only a T changes it.
  int parity = 0;
  int height = 0;
  // Danger is the square of the height above the middle of the board, with incoming garbage added.
  int danger = 0;
  // Climbs are the steps up on the way from the middle to each wall, which block a piece at 20G.
  int climbs = 0;

  // A T-spin slot scores by its kind (see surface.hpp) and the lines that a T would clear in it.
  int flat_slot_0_lines = 0;
  int flat_slot_1_line = 0;
  int flat_slot_2_lines = 0;
  int upright_slot_0_lines = 0;
  int upright_slot_1_line = 0;
  int upright_slot_2_lines = 0;
  int upright_slot_3_lines = 0;
  // A slot that remains once the first slot is filled earns this percentage of its score.
  int second_slot_percent = 0;
  // While there is a slot, this applies to each piece that comes before the next T.
  int pieces_until_t = 0;

  // A perfect clear is near if there are no holes and at most eight pieces could fill the stack's
  // rows. The second weight applies to each piece fewer than eight.
  int perfect_clear_near = 0;
  int perfect_clear_pieces_saved = 0;

  // Back-to-back is active if the next quad or T-spin would earn the bonus.
  int back_to_back_active = 0;
  // The length of the current combo counts up to four clears.
  int combo_length = 0;
  int t_in_hold = 0;
  int i_in_hold = 0;

  // Cover is the filled cells above a garbage row's hole. The first weight is for the top two
  // garbage rows, of which the top row counts double, and the second is for the next two.
  int garbage_cover = 0;
  int deep_garbage_cover = 0;
  // Gaps are the empty cells in the rows that must clear to uncover the hole of the first, second,
  // third or fourth garbage row. A row counts only for the first hole that it covers.
  int gaps_over_garbage_1 = 0;
  int gaps_over_garbage_2 = 0;
  int gaps_over_garbage_3 = 0;
  int gaps_over_garbage_4 = 0;

  // ---- Rewards for each move in the sequence ----

  // The height at which the piece lands is measured in half rows.
  int landing_height = 0;
  // A burn is a clear of one to three lines without a T-spin.
  int burn = 0;
  int t_spin_single = 0;
  // This applies to each consecutive clear before the move's own.
  int combo = 0;
  int lines = 0;
  int attack = 0;
  // A T is wasted if it does not clear lines with a full T-spin.
  int wasted_t = 0;
  int garbage_lines = 0;
  // The rewards for attack, combo and garbage lines grow by this percentage for each move by which
  // they come earlier.
  int early_bonus_percent = 0;
};

// A Strategy selects a set of weights. Attack builds T-spins and quads. Duel does the same in modes
// where garbage can arrive. Quads stacks cleanly beside one well, for the coach and for rules
// with buttons.
enum class Strategy { Survive, Attack, Duel, Dig, Quads };

// The standard weights lead to moves that a person can follow. The expert weights are stronger.
const Weights& weights_for(Strategy strategy);
const Weights& expert_weights_for(Strategy strategy);

struct Stack {
  Grid grid;
  // The lowest `garbage` rows of the grid are garbage, and `incoming` more are waiting to rise.
  int garbage = 0;
  int incoming = 0;
};

int height_of(const Grid& grid, int width);
int count_holes(const Grid& grid);

// Returns how many rows an upright I would clear in the lowest column.
int quad_ready_rows(const Grid& grid, int width);

// Returns whether the stack has a flat T-spin slot, the kind that a T-spin double uses.
bool has_t_spin_slot(const Grid& grid);

// Returns the score of a stack, given how many pieces come before the next T.
int evaluate(const Stack& stack, int width, const Weights& weights, int pieces_until_t);

}  // namespace blocks
