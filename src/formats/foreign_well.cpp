#include "formats/foreign_well.hpp"

#include <algorithm>

namespace blocks {
namespace {

bool is_recorded(const ImportedPiece& record, const Piece& piece) {
  if (record.movements.empty()) return false;
  const Piece& last = record.movements.back().piece;
  return last.shape == piece.shape && last.turn == piece.turn && last.x == piece.x &&
         last.y == piece.y;
}

}  // namespace

bool ForeignWell::is_filled(Point cell) const {
  const int row = flipped_row(cell.y);
  return cell.x < 0 || cell.x >= kWidth || row < 0 || row >= kHeight ||
         rows_[row][cell.x] != kEmpty;
}

bool ForeignWell::fits(const Piece& piece) const {
  const auto points = cells(*rules_, piece);
  return std::none_of(points.begin(), points.end(), [&](Point cell) { return is_filled(cell); });
}

int ForeignWell::lowest_row(const Piece& piece) const {
  return flipped_row(cells(*rules_, piece).back().y);
}

void ForeignWell::add(const Piece& piece) {
  for (const Point cell : cells(*rules_, piece))
    rows_[flipped_row(cell.y)][cell.x] = cell_of(piece.shape);
}

Clear ForeignWell::clear_lines() {
  Clear clear;
  Rows kept{};
  int kept_count = 0;
  for (const Row& row : rows_) {
    if (std::find(row.begin(), row.end(), kEmpty) != row.end()) {
      kept[kept_count++] = row;
      continue;
    }
    ++clear.lines;
    if (std::find(row.begin(), row.end(), kGarbage) != row.end()) ++clear.garbage_lines;
  }
  rows_ = kept;
  clear.perfect = clear.lines > 0 && rows_ == Rows{};
  return clear;
}

void ForeignWell::raise_garbage(int hole) {
  std::copy_backward(rows_.begin(), rows_.end() - 1, rows_.end());
  rows_.front().fill(kGarbage);
  rows_.front()[hole] = kEmpty;
}

void ForeignWell::erase_above(int row) { std::fill(rows_.begin() + row + 1, rows_.end(), Row{}); }

void record_movement(ImportedPiece& record, Ms time, const Piece& piece) {
  const auto frame_at = [](std::int64_t ms) { return ms * 60 / 1000; };
  if (is_recorded(record, piece)) return;
  if (!record.movements.empty() && frame_at(record.movements.back().time) == frame_at(time))
    record.movements.pop_back();
  if (!is_recorded(record, piece)) record.movements.push_back({time, piece});
}

void record_lock(ImportedPiece& record, Ms time, const Piece& piece) {
  if (!is_recorded(record, piece)) record.movements.push_back({time, piece});
  record.lock_time = time;
  record.locked = piece;
}

void record_incoming(ImportedGame& game, Ms time, int rows) {
  const int before = game.incoming.empty() ? 0 : game.incoming.back().rows;
  if (rows != before) game.incoming.push_back({time, rows});
}

}  // namespace blocks
