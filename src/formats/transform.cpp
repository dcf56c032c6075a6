#include "formats/transform.hpp"

#include <algorithm>

#include "formats/notation.hpp"

namespace blocks {
namespace {

bool is_full_row(const Board::value_type& row, int width) {
  return std::count(row.begin(), row.begin() + width, kEmpty) == 0;
}

}  // namespace

Shape mirror_image(Shape shape) {
  switch (shape) {
    case Shape::S: return Shape::Z;
    case Shape::Z: return Shape::S;
    case Shape::J: return Shape::L;
    case Shape::L: return Shape::J;
    default: return shape;
  }
}

Board mirrored(Board board, int width) {
  for (auto& row : board) {
    std::reverse(row.begin(), row.begin() + width);
    for (int& cell : row) {
      if (is_piece_cell(cell)) cell = cell_of(mirror_image(static_cast<Shape>(cell - 1)));
    }
  }
  return board;
}

int count_full_rows(const Board& board, int width) {
  return static_cast<int>(std::count_if(board.begin(), board.end(),
                                        [&](const auto& row) { return is_full_row(row, width); }));
}

Board without_full_rows(const Board& board, int width) {
  Board cleared{};
  std::remove_copy_if(board.rbegin(), board.rend(), cleared.rbegin(),
                      [&](const auto& row) { return is_full_row(row, width); });
  return cleared;
}

}  // namespace blocks
