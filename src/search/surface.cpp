// Each slot pattern tests all the rows of a column at once. In the expressions, `column << n` is
// the cell n rows above the T's centre, and `column >> n` is the cell n rows below it.
#include "search/surface.hpp"

#include <algorithm>

namespace blocks {
namespace {

// `centre_rows(x, dx)` returns a bit for each row in which a slot has its centre in column x. The T
// enters from column x + dx, where dx is -1 or 1. `slot_at(x, y, dx)` returns that slot's cells.
template <typename CentreRows, typename SlotAt>
std::optional<TSlot> leftmost_slot(CentreRows centre_rows, SlotAt slot_at) {
  // Most stacks have no slot. This loop has no branches, so the compiler can vectorise it.
  Column all_rows = 0;
  for (int x = 0; x < kColumns; ++x) all_rows |= centre_rows(x, -1) | centre_rows(x, 1);
  if (all_rows == 0) return std::nullopt;

  for (int x = 0; x < kColumns; ++x) {
    for (const int dx : {-1, 1}) {
      const Column rows = centre_rows(x, dx);
      if (rows != 0) return slot_at(x, std::countr_zero(rows) - kRowsAboveBoard, dx);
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
  const auto centre_rows = [&](int x, int dx) {
    const Column far_column = grid[x - dx];
    const Column notch_below = (top_cell(grid[x + dx]) & open_cells(grid[x]) & far_column) >> 1;
    const Column under_overhang = ~far_column & far_column << 1;
    return notch_below & under_overhang;
  };
  const auto slot_at = [](int x, int y, int /*dx*/) {
    return TSlot{{{x - 1, y}, {x, y}, {x + 1, y}, {x, y + 1}}};
  };
  return leftmost_slot(centre_rows, slot_at);
}

std::optional<TSlot> find_upright_slot(const WalledGrid& grid) {
  const auto centre_rows = [&](int x, int dx) {
    const Column empty = ~grid[x];
    const Column roofed_shaft = empty >> 1 & empty & empty << 1 & empty << 2 & grid[x] << 3;
    const Column under_ledge = top_cell(grid[x + dx]) << 1 & ~grid[x + dx];
    const Column back_corners = grid[x - dx] >> 1 & grid[x - dx] << 1;
    const Column entry_open = open_cells(grid[x + 2 * dx]) << 2;
    return roofed_shaft & under_ledge & back_corners & entry_open;
  };
  const auto slot_at = [](int x, int y, int dx) {
    return TSlot{{{x, y - 1}, {x, y}, {x + dx, y}, {x, y + 1}}};
  };
  return leftmost_slot(centre_rows, slot_at);
}

}  // namespace blocks
