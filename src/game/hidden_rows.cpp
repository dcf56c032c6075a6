#include "game/hidden_rows.hpp"

#include <algorithm>

namespace blocks {

void HiddenRows::take_top_row(Engine& engine) {
  Board board = engine.board();
  if (rows_.empty() && board.front() == Row{}) return;
  rows_.insert(rows_.begin(), board.front());
  board.front() = {};
  engine.set_board(board);
}

void HiddenRows::on_lock(Engine& engine, const Outcome& lock) {
  const Rules& rules = engine.rules();
  for (Point cell : cells(rules, lock.piece)) {
    if (cell.y >= 0) continue;
    // A cell that locks inside a hidden cell goes on top of it, so that no cell is lost.
    while (filled(cell)) --cell.y;
    rows_.resize(std::max(count(), -cell.y));
    rows_[-1 - cell.y][cell.x] = cell_of(lock.piece.shape);
  }
  if (rows_.empty()) return;
  // The engine cannot clear a hidden row, so a full one is removed here, and earns nothing.
  std::erase_if(rows_, [&](const Row& row) {
    return std::count(row.begin(), row.begin() + rules.width, kEmpty) == 0;
  });

  Board board = engine.board();
  for (int y = lock.placed.clear.lines - 1; y >= 0; --y) {
    board[y] = rows_.empty() ? Row{} : rows_.front();
    if (!rows_.empty()) rows_.erase(rows_.begin());
  }
  engine.set_board(board);
}

bool HiddenRows::filled(Point p) const {
  return p.y < 0 && -p.y <= count() && rows_[-1 - p.y][p.x] != kEmpty;
}

}  // namespace blocks
