// Pattern matching for T-spin slots. Each pattern tests all the rows of a column at once. In the
// expressions, `column << n` is the cell n rows above the T's centre, and `column >> n` is the cell
// n rows below it.
#include "search/surface.hpp"

#include <algorithm>

namespace blocks {
namespace {

// `match(x, side)` returns a bit for each row in which a slot has its centre in column x. `side` is
// the direction from which the T enters: -1 for the left, or 1 for the right. `slot_at(x, y, side)`
// returns the cells of that slot.
template <typename Matcher, typename SlotAt>
std::optional<TSlot> leftmost_slot(Matcher match, SlotAt slot_at) {
  // Most stacks have no slot. This loop has no branches, so the compiler can vectorise it.
  Column all_matches = 0;
  for (int x = 0; x < kColumns; ++x) all_matches |= match(x, -1) | match(x, 1);
  if (all_matches == 0) return std::nullopt;

  for (int x = 0; x < kColumns; ++x) {
    for (const int side : {-1, 1}) {
      const Column rows = match(x, side);
      if (rows != 0) return slot_at(x, std::countr_zero(rows) - kRowsAboveBoard, side);
    }
  }
  return std::nullopt;
}

}  // namespace

WalledGrid::WalledGrid(const Grid& grid) {
  columns_.fill(~Column{0});
  std::copy(grid.columns.begin(), grid.columns.end(), columns_.begin() + kWallWidth);
}

std::optional<TSlot> find_flat_slot(const WalledGrid& grid) {
  const auto match = [&](int x, int side) {
    const Column far_column = grid[x - side];
    const Column notch_below = (top_cell(grid[x + side]) & open_cells(grid[x]) & far_column) >> 1;
    const Column under_overhang = ~far_column & far_column << 1;
    return notch_below & under_overhang;
  };
  const auto slot_at = [](int x, int y, int /*side*/) {
    return TSlot{{{x - 1, y}, {x, y}, {x + 1, y}, {x, y + 1}}};
  };
  return leftmost_slot(match, slot_at);
}

std::optional<TSlot> find_upright_slot(const WalledGrid& grid) {
  const auto match = [&](int x, int side) {
    const Column empty = ~grid[x];
    const Column roofed_shaft = empty >> 1 & empty & empty << 1 & empty << 2 & grid[x] << 3;
    const Column under_ledge = top_cell(grid[x + side]) << 1 & ~grid[x + side];
    const Column back_corners = grid[x - side] >> 1 & grid[x - side] << 1;
    const Column entry_open = open_cells(grid[x + 2 * side]) << 2;
    return roofed_shaft & under_ledge & back_corners & entry_open;
  };
  const auto slot_at = [](int x, int y, int side) {
    return TSlot{{{x, y - 1}, {x, y}, {x + side, y}, {x, y + 1}}};
  };
  return leftmost_slot(match, slot_at);
}

}  // namespace blocks
