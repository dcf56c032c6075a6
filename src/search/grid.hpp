// A Grid is the board as a bitboard, for searches that examine many thousands of boards. The shapes
// and kicks still come from the engine, and a property test checks that the two boards agree.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine.hpp"

namespace blocks {

// A Column has a bit for each row, which is set if the cell is filled. Row y is bit
// y + kRowsAboveBoard, so a left shift moves cells down. The lowest bits are the open rows above
// the board, and the two highest bits are the floor.
using Column = std::uint32_t;
constexpr int kRowsAboveBoard = 8;
constexpr int kFloorBit = kRowsAboveBoard + kRows;
constexpr Column kFloor = ~Column{0} << kFloorBit;
constexpr Column kBoardBits = ~kFloor & ~Column{0} << kRowsAboveBoard;

// Counts how many of `rows`, which has a bit for each row, are in the bottom `height` rows.
constexpr int count_bottom_rows(Column rows, int height) {
  return std::popcount(rows >> (kFloorBit - height));
}

struct Grid {
  // The columns to the right of a narrow well have every bit set.
  std::array<Column, kColumns> columns{};

  Grid() = default;
  Grid(const Rules& rules, const Board& board);

  bool filled(Point p) const { return (columns[p.x] >> (p.y + kRowsAboveBoard) & 1) != 0; }

  // Returns whether there is a filled cell anywhere above `p`.
  bool covered(Point p) const {
    return (columns[p.x] & ((Column{1} << (p.y + kRowsAboveBoard)) - 1)) != 0;
  }

  // A hard drop from above the stack can reach only cells that are not covered.
  bool covers_any(const std::array<Point, 4>& points) const {
    return covered(points[0]) || covered(points[1]) || covered(points[2]) || covered(points[3]);
  }

  bool overlaps(const std::array<Point, 4>& points) const {
    return filled(points[0]) || filled(points[1]) || filled(points[2]) || filled(points[3]);
  }

  // Returns a bit for each full row.
  Column full_rows() const;

  void add(const std::array<Point, 4>& points) {
    for (const Point& p : points) columns[p.x] |= Column{1} << (p.y + kRowsAboveBoard);
  }

  // Returns a bit for each row that cleared.
  Column clear_full_rows();

  // Fills a piece's cells and clears the full rows. Returns a bit for each row that cleared.
  Column fill(const std::array<Point, 4>& points);

  bool operator==(const Grid&) const = default;
};

}  // namespace blocks
