// This is the bot's inner loop. Most loops run over a fixed number of columns, whatever the well's
// width, so that the compiler can vectorise them. The columns outside the well are solid, so they
// add nothing to the counts.
#include "search/evaluate.hpp"

#include <algorithm>
#include <cstdlib>

#include "search/surface.hpp"

namespace blocks {
namespace {

// Bits are counted by hand, because std::popcount is slow unless the compiler may use an
// instruction that some processors lack. The first step leaves each byte's count in that byte.
constexpr Column count_bits_per_byte(Column bits) {
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return (bits + (bits >> 4)) & 0x0F0F0F0F;
}
constexpr int sum_bytes(Column bytes) {
  return static_cast<int>(((bytes & 0x00FF00FF) + (bytes >> 8 & 0x00FF00FF)) * 0x00010001 >> 16);
}
constexpr int count_bits(Column bits) { return sum_bytes(count_bits_per_byte(bits)); }

// Counts the bits that `cells_in_column(x)` returns, over all columns.
template <typename Function>
int count_cells(Function cells_in_column) {
  Column bytes = 0;
  for (int x = 0; x < kColumns; ++x) bytes += count_bits_per_byte(cells_in_column(x));
  return sum_bytes(bytes);
}

// ---- Holes and transitions ----

Column rows_with_holes(const Grid& grid) {
  Column rows = 0;
  for (const Column column : grid.columns) rows |= hole_cells(column);
  return rows;
}

Column cells_above_holes(Column column) {
  // These shifts copy each hole's bit into every row above the hole.
  Column above = hole_cells(column);
  above |= above >> 1;
  above |= above >> 2;
  above |= above >> 4;
  above |= above >> 8;
  above |= above >> 16;
  return column & above;
}

int count_overhangs(const WalledGrid& grid) {
  return count_cells([&](int x) {
    const Column open_on_left = open_cells(grid[x - 1] | grid[x - 2]);
    const Column open_on_right = open_cells(grid[x + 1] | grid[x + 2]);
    return hole_cells(grid[x]) & (open_on_left | open_on_right);
  });
}

int score_holes(const WalledGrid& grid, Column hole_rows, const Weights& weights) {
  if (hole_rows == 0) return 0;
  const int holes = count_cells([&](int x) { return hole_cells(grid[x]); });
  // Each run of holes in a column has one transition above it and one below.
  const int transitions = 2 * count_cells([&](int x) { return ~grid[x] & grid[x] << 1; });
  const int depth = count_cells([&](int x) { return cells_above_holes(grid[x]); });
  int score = weights.holes * holes + weights.rows_with_holes * count_bits(hole_rows) +
              weights.column_transitions * transitions + weights.hole_depth * depth;
  if (weights.overhangs != 0) score += weights.overhangs * count_overhangs(grid);
  return score;
}

int score_row_transitions(const WalledGrid& grid, const Weights& weights) {
  // An empty board has two transitions in each row, at the walls, and is defined to score 0.
  constexpr int kOnEmptyBoard = 2 * kRows;
  const int at_left_wall = count_bits(~grid[0] & kBoardBits);
  const int elsewhere = count_cells([&](int x) { return (grid[x] ^ grid[x + 1]) & kBoardBits; });
  return weights.row_transitions * (at_left_wall + elsewhere - kOnEmptyBoard);
}

// ---- The surface ----

// A Surface holds the height of each column. It is padded with full-height walls to 16 columns of
// 16 bits, which is a size that the compiler vectorises well, and has one more wall on each side.
class Surface {
 public:
  static constexpr int kPaddedWidth = 16;

  Surface(const WalledGrid& grid, int width) {
    heights_.fill(kRows);
    // The key orders the columns by height and then by x, so that std::min finds the main well.
    int min_key = kPaddedWidth * kFloorBit;
    for (int x = 0; x < width; ++x) {
      const int height = column_height(grid[x]);
      heights_[x + 1] = static_cast<std::int16_t>(height);
      min_key = std::min(min_key, kPaddedWidth * height + x);
      parity_ = (height & 1) - parity_;
    }
    main_well_ = min_key % kPaddedWidth;
  }

  std::int16_t height(int x) const { return heights_[x + 1]; }

  // The main well is the lowest column, or the leftmost of several.
  int main_well() const { return main_well_; }

  int parity() const { return std::abs(parity_); }

  // Returns twice the sum 1 + 2 + ... + depth for a well in column x.
  std::int16_t twice_well_sum(int x) const {
    const std::int16_t rim = std::max(std::min(height(x - 1), height(x + 1)), height(x));
    const auto depth = static_cast<std::int16_t>(rim - height(x));
    return static_cast<std::int16_t>(depth * (depth + 1));
  }

 private:
  std::array<std::int16_t, kPaddedWidth + 2> heights_;
  int main_well_ = 0;
  int parity_ = 0;
};

int count_quad_ready_rows(const WalledGrid& grid, int well) {
  Column full_but_for_well = kBoardBits;
  for (int x = 0; x < kColumns; ++x) full_but_for_well &= grid[x] | (x == well ? ~Column{0} : 0);
  // The shifts drop the floor and the rows below the bottom of the well.
  const Column from_well_bottom = full_but_for_well << (32 - kFloorBit)
                                                    << column_height(grid[well]);
  return std::min(std::countl_one(from_well_bottom), 4);
}

int score_wells_and_bumpiness(const Surface& surface, int width, const Weights& weights) {
  // The loop treats all columns alike, and the corrections follow it.
  std::int16_t twice_wells = 0;
  std::int16_t bumpiness = 0;
  std::int16_t bumpiness_squared = 0;
  for (int x = 0; x < Surface::kPaddedWidth; ++x) {
    const std::int16_t right = surface.height(x);
    const std::int16_t left = surface.height(x - 1);
    // g++ 12 does not vectorise this loop if the arguments are in the other order.
    const auto bump = static_cast<std::int16_t>(std::max(right, left) - std::min(right, left));
    twice_wells += surface.twice_well_sum(x);
    bumpiness += bump;
    bumpiness_squared += bump * bump;
  }
  int score = weights.wells * (twice_wells / 2) + weights.bumpiness * bumpiness +
              weights.bumpiness_squared * bumpiness_squared;

  const auto bump_score = [&](int left, int right) {
    const int bump = std::abs(surface.height(left) - surface.height(right));
    return (weights.bumpiness + weights.bumpiness_squared * bump) * bump;
  };
  // The main well has its own weight, and bumpiness is measured as if that column were not there.
  const int well = surface.main_well();
  score += (weights.main_well - weights.wells) * (surface.twice_well_sum(well) / 2);
  score += bump_score(well - 1, well + 1) - bump_score(well - 1, well) - bump_score(well, well + 1);
  // The steps up to the two walls are not bumps.
  const int first = well == 0 ? 1 : 0;
  const int last = well == width - 1 ? width - 2 : width - 1;
  return score - bump_score(-1, first) - bump_score(last, width);
}

int count_climbs(const Surface& surface, int width) {
  int climbs = 0;
  for (int x = 0; x < width; ++x) {
    const int inner_neighbour = x < width / 2 ? x + 1 : x - 1;
    climbs += std::max(surface.height(x) - surface.height(inner_neighbour), 0);
  }
  return climbs;
}

int score_surface(const WalledGrid& grid, int width, const Weights& weights) {
  const Surface surface(grid, width);
  const int well = surface.main_well();
  const std::array by_distance_from_wall = {0, weights.main_well_second_column,
                                            weights.main_well_third_column,
                                            weights.main_well_central};
  int score = score_wells_and_bumpiness(surface, width, weights);
  score += by_distance_from_wall[std::min({well, width - 1 - well, 3})];
  score += weights.parity * surface.parity();
  score += weights.quad_ready_rows * count_quad_ready_rows(grid, well);
  if (weights.climbs != 0) score += weights.climbs * count_climbs(surface, width);
  return score;
}

// ---- Garbage, T-spin slots and perfect clears ----

// Scores the cells that cover the holes of the top garbage rows.
int score_garbage(const Stack& stack, const Weights& weights) {
  const Grid& grid = stack.grid;
  const Column top_garbage_row = Column{1} << (kFloorBit - stack.garbage);
  const Column above_garbage = top_garbage_row - 1;
  const std::array gap_weights = {weights.gaps_over_garbage_1, weights.gaps_over_garbage_2,
                                  weights.gaps_over_garbage_3, weights.gaps_over_garbage_4};
  const bool counts_gaps = weights.gaps_over_garbage_1 != 0;
  const int row_count = std::min(stack.garbage, counts_gaps ? 4 : 2);
  int score = 0;
  Column rows_to_clear = 0;
  for (int i = 0; i < row_count; ++i) {
    const Column row = top_garbage_row << i;
    // `cover` collects the filled cells of the columns in which this row has a hole.
    Column cover = 0;
    for (const Column column : grid.columns) cover |= (column & row) == 0 ? column : 0;
    if (i < 2) {
      score += weights.garbage_cover * (2 - i) * count_bits(cover & (row - 1));
    } else {
      score += weights.deep_garbage_cover * count_bits(cover & above_garbage);
    }
    const Column new_rows = cover & above_garbage & ~rows_to_clear;
    rows_to_clear |= new_rows;
    if (new_rows != 0 && counts_gaps)
      score += gap_weights[i] * count_cells([&](int x) { return ~grid.columns[x] & new_rows; });
  }
  return score;
}

// If the grid has a T-spin slot, this puts a T into the slot and returns the slot's score.
int fill_t_slot(Grid& grid, const Weights& weights) {
  const WalledGrid walled(grid);
  if (weights.upright_slot_3_lines != 0) {
    if (const std::optional<TSlot> slot = find_upright_slot(walled)) {
      const std::array by_lines = {weights.upright_slot_0_lines, weights.upright_slot_1_line,
                                   weights.upright_slot_2_lines, weights.upright_slot_3_lines};
      return by_lines[count_bits(grid.fill(*slot))];
    }
  }
  if (const std::optional<TSlot> slot = find_flat_slot(walled)) {
    const std::array by_lines = {weights.flat_slot_0_lines, weights.flat_slot_1_line,
                                 weights.flat_slot_2_lines};
    return by_lines[count_bits(grid.fill(*slot))];
  }
  return 0;
}

int score_perfect_clear_chance(const WalledGrid& grid, int width, int height,
                               const Weights& weights) {
  constexpr int kMaxPieces = 8;
  const int filled = count_cells([&](int x) { return x < width ? grid[x] & kBoardBits : 0; });
  int empty = height * width - filled;
  // If whole pieces cannot fill the stack's rows, they may be able to fill one row more.
  if (empty % 4 != 0) empty += width;
  const int pieces = empty / 4;
  if (empty % 4 != 0 || pieces > kMaxPieces) return 0;
  return weights.perfect_clear_near + weights.perfect_clear_pieces_saved * (kMaxPieces - pieces);
}

}  // namespace

int height_of(const Grid& grid, int width) {
  Column used_rows = 0;
  for (int x = 0; x < kColumns; ++x) used_rows |= grid.columns[x] & (x < width ? ~Column{0} : 0);
  return column_height(used_rows);
}

int count_holes(const Grid& grid) {
  return count_cells([&](int x) { return hole_cells(grid.columns[x]); });
}

int quad_ready_rows(const Grid& grid, int width) {
  const WalledGrid walled(grid);
  return count_quad_ready_rows(walled, Surface(walled, width).main_well());
}

bool has_t_spin_slot(const Grid& grid) { return find_flat_slot(WalledGrid(grid)).has_value(); }

int evaluate(const Stack& stack, int width, const Weights& weights, int pieces_until_t) {
  constexpr int kMaxPerfectClearHeight = 6;
  Grid grid = stack.grid;
  const int height = height_of(grid, width);
  const int danger = std::max(height + stack.incoming - kRows / 2, 0);
  int score = weights.height * height + weights.danger * danger * danger;
  if (stack.garbage > 0) score += score_garbage(stack, weights);

  Column hole_rows = rows_with_holes(grid);
  if (hole_rows == 0 && height <= kMaxPerfectClearHeight && weights.perfect_clear_near != 0)
    score += score_perfect_clear_chance(WalledGrid(grid), width, height, weights);

  // A T-spin slot would count as a hole, so the stack is scored as it will be after the T-spin.
  if (hole_rows != 0 && weights.flat_slot_2_lines > 0) {
    score += fill_t_slot(grid, weights);
    const bool found_slot = grid != stack.grid;
    if (found_slot) {
      score += weights.pieces_until_t * pieces_until_t;
      if (weights.second_slot_percent != 0)
        score += fill_t_slot(grid, weights) * weights.second_slot_percent / 100;
      hole_rows = rows_with_holes(grid);
    }
  }
  const WalledGrid walled(grid);
  return score + score_row_transitions(walled, weights) + score_holes(walled, hole_rows, weights) +
         score_surface(walled, width, weights);
}

}  // namespace blocks
