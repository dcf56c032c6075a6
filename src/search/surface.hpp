// Bit operations on the top of a stack, and the search for T-spin slots that are open from above.
#pragma once

#include <bit>
#include <optional>

#include "search/grid.hpp"

namespace blocks {

// These return a column's highest filled cell, the empty cells above that cell, and the empty cells
// below it.
constexpr Column top_cell(Column column) { return column & -column; }
constexpr Column open_cells(Column column) { return top_cell(column) - 1; }
constexpr Column hole_cells(Column column) { return ~column & -top_cell(column); }

constexpr int column_height(Column column) { return kFloorBit - std::countr_zero(column); }

// A WalledGrid adds two solid columns on each side of a Grid, so that code can read a column's
// neighbours without checking the bounds.
class WalledGrid {
 public:
  explicit WalledGrid(const Grid& grid);
  Column operator[](int x) const { return columns_[x + kWallWidth]; }

 private:
  static constexpr int kWallWidth = 2;
  std::array<Column, kColumns + 2 * kWallWidth> columns_;
};

// A TSlot is the cells that a T fills after a T-spin. The functions return the leftmost slot that
// matches their pattern or its mirror image. In the patterns, '#' is a filled cell, '.' is an empty
// cell with nothing above it, and '_' is an empty cell.
//
//     flat  #..      upright   #..
//           TTT                _..
//           #T#               #T#
//                              TT
//                             #T
using TSlot = std::array<Point, 4>;
std::optional<TSlot> find_flat_slot(const WalledGrid& grid);
std::optional<TSlot> find_upright_slot(const WalledGrid& grid);

}  // namespace blocks
