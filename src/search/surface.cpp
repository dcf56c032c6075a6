#include "search/surface.hpp"

#include <algorithm>

namespace blocks {
namespace {

// `rows_at` gives a bit for each row where a slot has its centre in a column, facing a side.
template <typename Rows, typename Cells>
std::optional<Slot> first_slot(Rows rows_at, Cells cells_at) {
  Column any = 0;
  for (int x = 0; x < kColumns; ++x) any |= rows_at(x, -1) | rows_at(x, 1);
  for (int x = 0; any != 0; ++x) {
    for (const int side : {-1, 1}) {
      if (const Column rows = rows_at(x, side); rows != 0)
        return cells_at(x, std::countr_zero(rows) - kSky, side);
    }
  }
  return std::nullopt;
}

}  // namespace

Walled::Walled(const Grid& grid) {
  columns.fill(~Column{0});
  std::copy(grid.columns.begin(), grid.columns.end(), columns.begin() + 2);
}

std::optional<Slot> find_flat_slot(const Walled& grid) {
  return first_slot(
      [&](int x, int side) {
        const Column roofed = grid[x - side];
        return (top_of(grid[x + side]) & sky_over(grid[x]) & roofed) >> 1 & ~roofed & roofed << 1;
      },
      [](int x, int y, int /*side*/) {
        return Slot{{{x - 1, y}, {x, y}, {x + 1, y}, {x, y + 1}}};
      });
}

std::optional<Slot> find_upright_slot(const Walled& grid) {
  return first_slot(
      [&](int x, int side) {
        const Column open = ~grid[x];
        const Column shaft = open >> 1 & open & open << 1 & open << 2 & grid[x] << 3;
        const Column lip = top_of(grid[x + side]) << 1 & ~grid[x + side];
        const Column back = grid[x - side] >> 1 & grid[x - side] << 1;
        return shaft & lip & back & sky_over(grid[x + 2 * side]) << 2;
      },
      [](int x, int y, int side) {
        return Slot{{{x, y - 1}, {x, y}, {x + side, y}, {x, y + 1}}};
      });
}

}  // namespace blocks
