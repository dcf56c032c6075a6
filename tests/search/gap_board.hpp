// Random boards for the tests of the solver and the studies.
#pragma once

#include "engine.hpp"

namespace blocks {

// Fills `rows` rows, and then removes `empty` cells by a random walk from the top row. Returns an
// empty board if any row is still full.
inline Board board_with_gap(const Rules& rules, int rows, int empty, Random& random) {
  Board board{};
  for (int y = kRows - rows; y < kRows; ++y) std::fill_n(board[y].begin(), rules.width, kStone);
  const auto row_full = [&](const auto& row) {
    return std::count(row.begin(), row.end(), kStone) == rules.width;
  };
  for (Point p{random.below(rules.width), kRows - rows}; empty > 0;) {
    if (board[p.y][p.x] == kStone) --empty;
    board[p.y][p.x] = kEmpty;
    const int direction = 2 * random.below(2) - 1;
    int& coordinate = random.below(2) == 0 ? p.x : p.y;
    coordinate += direction;
    p = {std::clamp(p.x, 0, rules.width - 1), std::clamp(p.y, kRows - rows, kRows - 1)};
  }
  return std::any_of(board.begin(), board.end(), row_full) ? Board{} : board;
}

}  // namespace blocks
