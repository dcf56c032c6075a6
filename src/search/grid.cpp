#include "search/grid.hpp"

namespace blocks {

Grid::Grid(const Rules& rules, const Board& board) {
  for (int x = 0; x < kColumns; ++x) {
    columns[x] = x < rules.width ? kFloor : ~Column{0};
    for (int y = 0; y < kRows; ++y) {
      if (board[y][x] != kEmpty) columns[x] |= Column{1} << (y + kRowsAboveBoard);
    }
  }
}

Column Grid::full_rows() const {
  Column full = kBoardBits;
  for (const Column column : columns) full &= column;
  return full;
}

Column Grid::fill(const std::array<Point, 4>& points) {
  add(points);
  return clear_full_rows();
}

Column Grid::clear_full_rows() {
  const Column full = full_rows();
  for (Column remaining = full; remaining != 0; remaining &= remaining - 1) {
    const Column row = remaining & -remaining;
    const Column above = row - 1;
    const Column below = ~(above | row);
    // The rows above move down. Bit 0 is also copied, so that a solid column stays solid.
    for (Column& column : columns) column = (column & below) | (column & above) << 1 | (column & 1);
  }
  return full;
}

}  // namespace blocks
