#include "search/grid.hpp"

namespace blocks {

Grid::Grid(const Rules& rules, const Board& board) {
  for (int x = 0; x < kColumns; ++x) {
    columns[x] = x < rules.width ? kFloor : ~Column{0};
    for (int y = 0; y < kRows; ++y) {
      if (board[y][x] != kEmpty) columns[x] |= Column{1} << (y + kSky);
    }
  }
}

Column Grid::full_rows() const {
  Column full = kBoardBits;
  for (const Column column : columns) full &= column;
  return full;
}

Column Grid::fill(const std::array<Point, 4>& points) {
  for (const Point& p : points) columns[p.x] |= Column{1} << (p.y + kSky);
  const Column full = full_rows();
  for (Column left = full; left != 0; left &= left - 1) {
    const Column row = left & -left;
    for (Column& column : columns) {  // bit 0 stays, to keep a solid column solid
      column = (column & ~(row * 2 - 1)) | (column & (row - 1)) << 1 | (column & 1);
    }
  }
  return full;
}

}  // namespace blocks
