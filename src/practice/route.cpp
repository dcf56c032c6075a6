#include "practice/route.hpp"

#include <algorithm>
#include <numeric>

#include "formats/notation.hpp"
#include "formats/transform.hpp"

namespace blocks {
namespace {

CellSet row_of_cells(int y) { return CellSet((1U << kOpenerWidth) - 1) << bit_of({0, y}); }

CellSet mirrored_cells(const CellSet& cells) {
  CellSet image;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kOpenerWidth; ++x)
      image[bit_of({kOpenerWidth - 1 - x, y})] = cells[bit_of({x, y})];
  }
  return image;
}

}  // namespace

CellSet filled_cells(const Board& board) {
  CellSet cells;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kOpenerWidth; ++x) {
      if (board[y][x] != kEmpty) cells.set(bit_of({x, y}));
    }
  }
  return cells;
}

CellSet full_rows_of(const CellSet& cells) {
  CellSet rows;
  for (int y = 0; y < kRows; ++y) {
    if (!cells[bit_of({0, y})]) continue;
    const CellSet row = row_of_cells(y);
    if ((cells & row) == row) rows |= row;
  }
  return rows;
}

CountByShape count_shapes_in(const Board& drawing, const CellSet& cells) {
  CountByShape counts{};
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kOpenerWidth; ++x) {
      if (is_piece_cell(drawing[y][x]) && cells[bit_of({x, y})]) ++counts[drawing[y][x] - 1];
    }
  }
  for (int& count : counts) count /= kCellsPerPiece;
  return counts;
}

UnclearedRows::UnclearedRows(const CellSet& filled) {
  const CellSet cleared = full_rows_of(filled);
  rows_.fill(-1);
  int well_row = kRows - 1;
  for (int y = kRows - 1; y >= 0; --y) {
    if (!cleared[bit_of({0, y})]) rows_[well_row--] = y;
  }
}

CellSet UnclearedRows::cells_of(const std::array<Point, 4>& piece_cells) const {
  CellSet cells;
  for (const Point& cell : piece_cells) {
    if (row(cell.y) < 0) return {};
    cells.set(bit_of({cell.x, row(cell.y)}));
  }
  return cells;
}

// ---- Route ----

Board Route::start() const {
  Board board = drawing;
  for (auto& row : board) std::replace_if(row.begin(), row.end(), is_piece_cell, kEmpty);
  return board;
}

Board Route::stack() const { return without_full_rows(drawing, kOpenerWidth); }

int Route::piece_count() const {
  int count = 0;
  for (const Stage& stage : stages) count += stage.pieces;
  return count;
}

Route Route::mirror_image() const {
  Route image{mirrored(drawing, kOpenerWidth), stages, !is_mirrored, title};
  for (Stage& stage : image.stages) {
    stage.outline = mirrored_cells(stage.outline);
    stage.slot = mirrored_cells(stage.slot);
  }
  return image;
}

Route Route::first_stages(std::size_t count) const {
  Route shorter = *this;
  shorter.stages.resize(count);
  for (const Stage& stage : std::span(stages).subspan(count)) {
    for (int y = 0; y < kRows; ++y) {
      for (int x = 0; x < kOpenerWidth; ++x) {
        if (stage.outline[bit_of({x, y})]) shorter.drawing[y][x] = kEmpty;
      }
    }
  }
  return shorter;
}

bool Route::has_outlines_of(const Route& other) const {
  return std::equal(
      stages.begin(), stages.end(), other.stages.begin(), other.stages.end(),
      [](const Stage& a, const Stage& b) { return a.outline == b.outline && a.slot == b.slot; });
}

// ---- RouteProgress ----

void RouteProgress::add(Shape shape, const CellSet& cells) {
  filled |= cells;
  ++placed[static_cast<int>(shape)];
}

int RouteProgress::pieces_left(const Route& route, std::size_t stage) const {
  const Stage& wanted = route.stages[stage];
  if (wanted.kind != Stage::Kind::Combo) return count_pieces(wanted.outline & ~filled);
  // A combo is always the last stage, and begins only when the others are finished.
  return std::min(wanted.pieces,
                  route.piece_count() - std::accumulate(placed.begin(), placed.end(), 0));
}

std::size_t RouteProgress::current_stage(const Route& route) const {
  std::size_t stage = 0;
  while (stage < route.stages.size() && pieces_left(route, stage) == 0) ++stage;
  return stage;
}

bool RouteProgress::between_stages(const Route& route) const {
  for (std::size_t stage = current_stage(route); stage < route.stages.size(); ++stage) {
    if (pieces_left(route, stage) != route.stages[stage].pieces) return false;
  }
  return true;
}

std::optional<std::size_t> RouteProgress::stage_of(const Route& route, const CellSet& cells,
                                                   Spin spin, int lines) const {
  if (cells.none()) return std::nullopt;
  // One piece of an earlier stage may wait in hold while a later stage begins.
  int waiting = 0;
  for (std::size_t i = 0; i < route.stages.size() && waiting <= 1; ++i) {
    const Stage& stage = route.stages[i];
    if (stage.kind == Stage::Kind::Combo && waiting == 0 && lines > 0) return i;
    if ((cells & stage.outline) == cells) {
      const bool is_the_spin =
          cells == stage.slot && spin != Spin::None && lines >= stage.spin_lines;
      if (is_the_spin || (cells & stage.slot).none()) return i;
      break;
    }
    waiting += pieces_left(route, i);
  }
  return std::nullopt;
}

}  // namespace blocks
