#include "search/evaluate.hpp"

#include <algorithm>
#include <cstdlib>

#include "search/surface.hpp"

namespace blocks {
namespace {

// The bits in each byte. Without a flag that not every processor allows, std::popcount is slow.
constexpr Column count_bytes(Column bits) {
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return (bits + (bits >> 4)) & 0x0F0F0F0F;
}
constexpr int add_bytes(Column bytes) {
  return static_cast<int>(((bytes & 0x00FF00FF) + (bytes >> 8 & 0x00FF00FF)) * 0x00010001 >> 16);
}
constexpr int count(Column bits) { return add_bytes(count_bytes(bits)); }

template <typename Cells>
int count_in_columns(Cells cells_in) {
  Column bytes = 0;
  for (int x = 0; x < kColumns; ++x) bytes += count_bytes(cells_in(x));
  return add_bytes(bytes);
}

Column holed_rows(const Grid& grid) {
  Column rows = 0;
  for (const Column column : grid.columns) rows |= holes_of(column);
  return rows;
}

int judge_holes(const Walled& grid, Column rows, const Weights& weights) {
  if (rows == 0) return 0;
  const int holes = count_in_columns([&](int x) { return holes_of(grid[x]); });
  const int roofs = count_in_columns([&](int x) { return ~grid[x] & grid[x] << 1; });
  const int depth = count_in_columns([&](int x) {
    Column over = holes_of(grid[x]);
    over |= over >> 1;
    over |= over >> 2;
    over |= over >> 4;
    over |= over >> 8;
    return grid[x] & (over | over >> 16);
  });
  const int value = weights.holes * holes + weights.rows_with_holes * count(rows) +
                    weights.column_transitions * 2 * roofs + weights.hole_depth * depth;
  if (weights.overhangs == 0) return value;
  return value + weights.overhangs * count_in_columns([&](int x) {
                   return holes_of(grid[x]) & (sky_over(grid[x - 1] | grid[x - 2]) |
                                               sky_over(grid[x + 1] | grid[x + 2]));
                 });
}

int judge_rows(const Walled& grid, const Weights& weights) {
  const int changes = count(~grid[0] & kBoardBits) - 2 * kRows +
                      count_in_columns([&](int x) { return (grid[x] ^ grid[x + 1]) & kBoardBits; });
  return weights.row_transitions * changes;
}

int rows_ready_for(const Walled& grid, int well) {
  Column ready = kBoardBits;
  for (int x = 0; x < kColumns; ++x) ready &= grid[x] | (x == well ? ~Column{0} : 0);
  return std::min(std::countl_one(ready << (32 - kFloorBit) << height_of(grid[well])), 4);
}

int judge_surface(const Walled& grid, int width, const Weights& weights) {
  std::array<std::int16_t, 18> walled;
  walled.fill(kRows);
  std::int16_t* const heights = &walled[1];
  int lowest = 16 * kFloorBit;
  int chequer = 0;
  for (int x = 0; x < width; ++x) {
    const int height = height_of(grid[x]);
    heights[x] = static_cast<std::int16_t>(height);
    lowest = std::min(lowest, 16 * height + x);
    chequer = (height & 1) - chequer;
  }
  const auto well_at = [&](int x) {
    const auto depth = static_cast<std::int16_t>(
        std::max(std::min(heights[x - 1], heights[x + 1]), heights[x]) - heights[x]);
    return static_cast<std::int16_t>(depth * (depth + 1));
  };
  std::int16_t wells = 0;
  std::int16_t bumps = 0;
  std::int16_t steepness = 0;
  for (int x = 0; x < 16; ++x) {
    const auto bump = static_cast<std::int16_t>(std::max(heights[x], heights[x - 1]) -
                                                std::min(heights[x], heights[x - 1]));
    wells += well_at(x);
    bumps += bump;
    steepness += bump * bump;
  }
  int value = weights.wells * (wells / 2) + weights.bumps * bumps + weights.steepness * steepness;

  // The walls and the deepest column make no steps.
  const int deepest = lowest % 16;
  const auto step = [&](int from, int to) {
    const int bump = std::abs(heights[from] - heights[to]);
    return (weights.bumps + weights.steepness * bump) * bump;
  };
  const int first = deepest == 0 ? 1 : 0;
  const int last = width - (deepest == width - 1 ? 2 : 1);
  value += step(deepest - 1, deepest + 1) - step(deepest - 1, deepest) -
           step(deepest, deepest + 1) - step(-1, first) - step(last, width);
  value += (weights.main_well - weights.wells) * (well_at(deepest) / 2);

  for (int x = 0; weights.valley != 0 && x < width; ++x)
    value += weights.valley * std::max(heights[x] - heights[x < width / 2 ? x + 1 : x - 1], 0);
  const int from_wall = std::min({deepest, width - 1 - deepest, 3});
  value += std::array{0, weights.well_second, weights.well_third, weights.well_inner}[from_wall];
  return value + weights.chequer * std::abs(chequer) +
         weights.ready_rows * rows_ready_for(grid, deepest);
}

// Looks down the garbage, hole by hole, at what lies on each.
int judge_garbage(const Stack& stack, const Weights& weights) {
  const Grid& grid = stack.grid;
  const Column top = Column{1} << (kFloorBit - stack.garbage);
  const std::array gap_weights = {weights.first_gaps, weights.second_gaps, weights.third_gaps,
                                  weights.fourth_gaps};
  const int rows = std::min(stack.garbage, weights.first_gaps != 0 ? 4 : 2);
  int value = 0;
  Column in_the_way = 0;
  for (int i = 0; i < rows; ++i) {
    const Column row = top << i;
    Column over = 0;
    for (const Column column : grid.columns) over |= (column & row) == 0 ? column : 0;
    value += i < 2 ? weights.over_garbage * (2 - i) * count(over & (row - 1))
                   : weights.over_deep_garbage * count(over & (top - 1));
    const Column more = over & (top - 1) & ~in_the_way;
    in_the_way |= more;
    if (more != 0 && weights.first_gaps != 0)
      value += gap_weights[i] * count_in_columns([&](int x) { return ~grid.columns[x] & more; });
  }
  return value;
}

// A slot looks like a hole. So the stack is judged as it will be once the T is in.
int fill_slot(Grid& grid, const Weights& weights) {
  const Walled walled(grid);
  if (const auto slot = weights.upright_triple != 0 ? find_upright_slot(walled) : std::nullopt) {
    return std::array{weights.upright_empty, weights.upright_single, weights.upright_double,
                      weights.upright_triple}[count(grid.fill(*slot))];
  }
  const auto slot = find_flat_slot(walled);
  if (!slot) return 0;
  return std::array{weights.empty_slot, weights.single_slot,
                    weights.double_slot}[count(grid.fill(*slot))];
}

int judge_chance_to_clear(const Walled& grid, int width, int top, const Weights& weights) {
  constexpr int kMaxPieces = 8;
  const int cells = count_in_columns([&](int x) { return x < width ? grid[x] & kBoardBits : 0; });
  int empty = top * width - cells;
  if (empty % 4 != 0) empty += width;
  if (empty % 4 != 0 || empty / 4 > kMaxPieces) return 0;
  return weights.near_perfect + weights.nearer_perfect * (kMaxPieces - empty / 4);
}

}  // namespace

int height_of(const Grid& grid, int width) {
  Column any = 0;
  for (int x = 0; x < kColumns; ++x) any |= grid.columns[x] & (x < width ? ~Column{0} : 0);
  return height_of(any);
}

int holes_in(const Grid& grid) {
  return count_in_columns([&](int x) { return holes_of(grid.columns[x]); });
}

int ready_rows(const Grid& grid, int width) {
  return judge_surface(Walled(grid), width, {.ready_rows = 1});
}

bool has_spin_slot(const Grid& grid) { return find_flat_slot(Walled(grid)).has_value(); }

int evaluate(const Stack& stack, int width, const Weights& weights, int t_wait) {
  Grid grid = stack.grid;
  const int top = height_of(grid, width);
  const int danger = std::max(top + stack.incoming - kRows / 2, 0);
  int value = weights.height * top + weights.danger * danger * danger;
  if (stack.garbage > 0) value += judge_garbage(stack, weights);

  Column holed = holed_rows(grid);
  if (holed == 0 && top <= 6 && weights.near_perfect != 0)
    value += judge_chance_to_clear(Walled(grid), width, top, weights);
  if (holed != 0 && weights.double_slot > 0) {
    value += fill_slot(grid, weights);
    if (grid != stack.grid) {
      value += weights.slot_wait * t_wait;
      if (weights.second_slot != 0) value += fill_slot(grid, weights) * weights.second_slot / 100;
      holed = holed_rows(grid);
    }
  }
  const Walled walled(grid);
  return value + judge_rows(walled, weights) + judge_holes(walled, holed, weights) +
         judge_surface(walled, width, weights);
}

}  // namespace blocks
