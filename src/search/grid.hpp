// The board as bits, for searches that look at many thousands of them. The shapes and kicks still
// come from the engine, and a property test holds the two boards equal.
#pragma once

#include <array>
#include <cstdint>

#include "engine.hpp"

namespace blocks {

// One word a column. Row y is bit y + kSky, so falling is a shift left and a carry finds the stack.
// The bits below kSky are the open rows above the board, and the top two are the floor.
using Column = std::uint32_t;
constexpr int kSky = 8;
constexpr int kFloorBit = kSky + kRows;
constexpr Column kFloor = ~Column{0} << kFloorBit;
constexpr Column kBoardBits = ~kFloor & ~Column{0} << kSky;

struct Grid {
  std::array<Column, kColumns> columns{};  // those beyond the well are solid

  Grid() = default;
  Grid(const Rules& rules, const Board& board);

  bool filled(Point p) const { return (columns[p.x] >> (p.y + kSky) & 1) != 0; }
  bool covered(Point p) const { return (columns[p.x] & ((Column{1} << (p.y + kSky)) - 1)) != 0; }
  bool overlaps(const std::array<Point, 4>& points) const {
    return filled(points[0]) || filled(points[1]) || filled(points[2]) || filled(points[3]);
  }
  Column full_rows() const;
  Column fill(const std::array<Point, 4>& points);  // returns the rows cleared, as bits
  bool operator==(const Grid&) const = default;
};

}  // namespace blocks
