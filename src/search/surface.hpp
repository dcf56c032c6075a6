// A stack as it looks from above, and the slots for a T that lie open there.
//
// The loops here run over every column, whatever the width, so that a compiler can do several at
// once. Columns beyond the well are solid, which makes them count for nothing.
#pragma once

#include <bit>
#include <optional>

#include "search/grid.hpp"

namespace blocks {

constexpr Column top_of(Column column) { return column & -column; }
constexpr Column sky_over(Column column) { return top_of(column) - 1; }
constexpr Column holes_of(Column column) { return ~column & -top_of(column); }
constexpr int height_of(Column column) { return kFloorBit - std::countr_zero(column); }

// A grid's columns, with two of wall on either side.
struct Walled {
  explicit Walled(const Grid& grid);
  Column operator[](int x) const { return columns[x + 2]; }

  std::array<Column, kColumns + 4> columns;
};

// The cells of a T that could spin in, or into the mirror image. A dot is open to the sky.
//
//     flat  #..      upright   #..
//           TTT                 ..
//           #T#               #T#
//                              TT
//                             #T
using Slot = std::array<Point, 4>;
std::optional<Slot> find_flat_slot(const Walled& grid);
std::optional<Slot> find_upright_slot(const Walled& grid);

}  // namespace blocks
