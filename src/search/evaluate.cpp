#include "search/evaluate.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace blocks {
namespace {

using Heights = std::array<int, kColumns>;

// Without a flag that not every processor allows, std::popcount is a slow library call.
int count(Column bits) {
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
}

int height(Column column) { return kFloorBit - std::countr_zero(column); }

Heights heights_of(const Grid& grid, int width) {
  Heights heights{};
  for (int x = 0; x < width; ++x) heights[x] = height(grid.columns[x]);
  return heights;
}

// Looks for this slot, or its mirror image, open to the sky:   #..
// Returns the cells of the T that would spin into it.          ...
//                                                              #.#
std::optional<std::array<Point, 4>> find_slot(const Grid& grid, const Heights& heights, int width) {
  for (int x = 1; x + 1 < width; ++x) {
    for (const int side : {-1, 1}) {
      const int ledge = heights[x + side];
      if (heights[x] >= ledge || heights[x - side] < ledge + 2) continue;
      const int y = kRows - 1 - ledge;
      if ((grid.columns[x - side] >> (y + kSky - 1) & 0b111) != 0b101) continue;
      return {{{{x - 1, y}, {x, y}, {x + 1, y}, {x, y + 1}}}};
    }
  }
  return std::nullopt;
}

int judge_cells(const Grid& grid, int width, const Weights& weights) {
  int row_changes = count(~grid.columns[width - 1] & kBoardBits) - 2 * kRows;
  int column_changes = 0;
  int holes = 0;
  int depth = 0;
  Column holed_rows = 0;
  Column left = ~Column{0};
  for (const Column column : std::span(grid.columns).first(width)) {
    row_changes += count((column ^ left) & kBoardBits);
    left = column;
    const Column covered = ~column & -(column & -column);
    if (covered == 0) continue;
    holed_rows |= covered;
    holes += count(covered);
    column_changes += 2 * count(covered & column << 1);
    depth += count(column & (std::bit_floor(covered) - 1));
  }
  return weights.row_transitions * row_changes + weights.column_transitions * column_changes +
         weights.holes * holes + weights.rows_with_holes * count(holed_rows) +
         weights.hole_depth * depth;
}

int judge_surface(const Grid& grid, const Heights& heights, int width, const Weights& weights) {
  const int deepest = static_cast<int>(std::min_element(heights.begin(), heights.begin() + width) -
                                       heights.begin());
  int value = 0;
  int previous = heights[deepest == 0 ? 1 : 0];
  Column ready = kBoardBits;
  for (int x = 0; x < width; ++x) {
    const int left = x == 0 ? kRows : heights[x - 1];
    const int right = x + 1 == width ? kRows : heights[x + 1];
    const int well = std::max(std::min(left, right) - heights[x], 0);
    value += (x == deepest ? weights.main_well : weights.wells) * well * (well + 1) / 2;
    const int inner = x < width / 2 ? right : left;
    value += weights.valley * std::max(heights[x] - inner, 0);
    if (x == deepest) continue;
    const int bump = std::abs(heights[x] - previous);
    value += weights.bumps * bump + weights.steepness * bump * bump;
    previous = heights[x];
    ready &= grid.columns[x];
  }
  const int ready_rows = std::countl_one(ready << (32 - kFloorBit) << heights[deepest]);
  return value + weights.ready_rows * std::min(ready_rows, 4);
}

int cells_over_garbage(const Stack& stack, int width) {
  int cells = 0;
  for (int i = 0; i < std::min(stack.garbage, 2); ++i) {
    const Column row = Column{1} << (kFloorBit - stack.garbage + i);
    for (const Column column : std::span(stack.grid.columns).first(width)) {
      if ((column & row) == 0) cells += (2 - i) * count(column & (row - 1));
    }
  }
  return cells;
}

}  // namespace

int height_of(const Grid& grid, int width) {
  Column any = 0;
  for (const Column column : std::span(grid.columns).first(width)) any |= column;
  return height(any);
}

int holes_in(const Grid& grid, int width) {
  int holes = 0;
  for (const Column column : std::span(grid.columns).first(width))
    holes += count(~column & -(column & -column));
  return holes;
}

int ready_rows(const Grid& grid, int width) {
  return judge_surface(grid, heights_of(grid, width), width, {.ready_rows = 1});
}

bool has_spin_slot(const Grid& grid, int width) {
  return find_slot(grid, heights_of(grid, width), width).has_value();
}

int evaluate(const Stack& stack, int width, const Weights& weights) {
  Grid grid = stack.grid;
  const int top = height_of(grid, width);
  const int danger = std::max(top + stack.incoming - kRows / 2, 0);
  int value = weights.height * top + weights.danger * danger * danger +
              weights.over_garbage * cells_over_garbage(stack, width);

  // A slot looks like a hole. So it is judged as it will be once the T is in.
  Heights heights = heights_of(grid, width);
  if (const auto slot = weights.double_slot > 0 ? find_slot(grid, heights, width) : std::nullopt) {
    const int rows = count(grid.fill(*slot));
    value += std::array{weights.empty_slot, weights.single_slot, weights.double_slot}[rows];
    heights = heights_of(grid, width);
  }
  return value + judge_cells(grid, width, weights) + judge_surface(grid, heights, width, weights);
}

}  // namespace blocks
