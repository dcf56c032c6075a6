#include "search/empty_cells.hpp"

#include <algorithm>
#include <bit>

namespace blocks {

EmptyCellRules::EmptyCellRules(const Rules& rules)
    : width_(rules.width),
      max_rows_(std::min(64 / rules.width, int{kMaxRows})),
      tiles_by_row_(max_rows_) {
  for (int x = 0; x < width_; ++x) bottom_row_ |= cell_at(x, 0);
  for (int x = 0; x < width_; x += 2) even_columns_ |= first_column() * cell_at(x, 0);
  for (int index = 0; index < kShapes; ++index) {
    const auto shape = static_cast<Shape>(index);
    for (int rotation = 0; rotation < 4; ++rotation) {
      // The piece moves to the bottom left corner, and its y is flipped to count upwards.
      std::array<Point, 4> points = cells(rules, {shape, rotation});
      const int bottom = points.back().y;
      const int left = std::min({points[0].x, points[1].x, points[2].x, points[3].x});
      for (Point& p : points) p = {p.x - left, bottom - p.y};
      add_outline(shape, points);
    }
  }
}

// Adds an outline and its tiles, unless an earlier rotation of the shape had the same outline.
void EmptyCellRules::add_outline(Shape shape, const std::array<Point, 4>& points) {
  const int piece_height = points.front().y + 1;
  Outline outline{.allowed_origins = rows_below(max_rows_ - piece_height + 1)};
  for (int i = 0; i < 4; ++i) {
    outline.bit_indexes[i] = points[i].x * max_rows_ + points[i].y;
    outline.cells |= cell_at(points[i].x, points[i].y);
  }
  std::vector<Outline>& outlines = outlines_[static_cast<int>(shape)];
  const auto is_duplicate = [&](const Outline& other) { return other.cells == outline.cells; };
  if (std::any_of(outlines.begin(), outlines.end(), is_duplicate)) return;
  outlines.push_back(outline);
  add_tiles(shape, points);
}

// Adds a tile for each way of assigning the piece's rows, in order, to rows of the board.
void EmptyCellRules::add_tiles(Shape shape, const std::array<Point, 4>& points) {
  const int piece_height = points.front().y + 1;
  for (unsigned row_set = 1; row_set < 1U << max_rows_; ++row_set) {
    if (std::popcount(row_set) != piece_height) continue;
    const auto top = static_cast<int>(std::bit_width(row_set));
    const unsigned span = (1U << top) - (1U << std::countr_zero(row_set));
    Tile tile{0, shape, top, static_cast<std::uint8_t>(row_set),
              static_cast<std::uint8_t>(span & ~row_set)};
    for (const Point& p : points) {
      // Without its lowest p.y rows, the set starts at the row that this cell goes to.
      unsigned rows = row_set;
      for (int y = 0; y < p.y; ++y) rows &= rows - 1;
      tile.cells |= cell_at(p.x, std::countr_zero(rows));
    }
    std::vector<Tile>& tiles = tiles_by_row_[std::countr_zero(tile.cells)];
    const auto is_lower = [](const Tile& a, const Tile& b) { return a.height < b.height; };
    tiles.insert(std::upper_bound(tiles.begin(), tiles.end(), tile, is_lower), tile);
  }
}

EmptyCells EmptyCellRules::from_grid(const Grid& grid, int rows) const {
  EmptyCells empty = 0;
  for (int x = 0; x < width_; ++x) {
    for (int y = 0; y < rows; ++y) empty |= grid.filled({x, kRows - 1 - y}) ? 0 : cell_at(x, y);
  }
  return empty;
}

EmptyCells EmptyCellRules::from_points(const std::array<Point, 4>& points) const {
  if (points.front().y < kRows - max_rows_) return 0;
  EmptyCells piece = 0;
  for (const Point& p : points) piece |= cell_at(p.x, kRows - 1 - p.y);
  return piece;
}

Grid EmptyCellRules::to_grid(EmptyCells empty) const {
  Grid grid;
  grid.columns.fill(~Column{0});
  const int rows = height(empty);
  for (int x = 0; x < width_; ++x) {
    const EmptyCells filled = ~empty >> x * max_rows_;
    grid.columns[x] = kFloor;
    for (int y = 0; y < rows; ++y)
      grid.columns[x] |= static_cast<Column>(filled >> y & 1) << (kFloorBit - 1 - y);
  }
  return grid;
}

FixedPiece EmptyCellRules::to_fixed_piece(Shape shape, EmptyCells piece) const {
  FixedPiece fixed{shape, {}};
  int count = 0;
  for (int y = max_rows_ - 1; y >= 0; --y) {
    for (EmptyCells row = piece >> y & bottom_row_; row != 0; row &= row - 1)
      fixed.cells[count++] = {std::countr_zero(row) / max_rows_, kRows - 1 - y};
  }
  return fixed;
}

EmptyCells EmptyCellRules::before_clears(EmptyCells piece, EmptyCells uncleared) const {
  EmptyCells moved = 0;
  int y = 0;
  for (EmptyCells rows = rows_used(uncleared); rows != 0; rows &= rows - 1, ++y)
    moved |= (piece >> y & bottom_row_) << std::countr_zero(rows);
  return moved;
}

// Returns a bit for each row that has one of the cells, by merging all columns into the first.
EmptyCells EmptyCellRules::rows_used(EmptyCells cells) const {
  for (int columns = 8; columns > 0; columns /= 2) cells |= cells >> columns * max_rows_;
  return cells & first_column();
}

int EmptyCellRules::height(EmptyCells cells) const {
  return static_cast<int>(std::bit_width(rows_used(cells)));
}

EmptyCells EmptyCellRules::covered(EmptyCells empty) const {
  // This starts with the filled cells, and copies each to the rows below it in its own column.
  EmptyCells filled_or_below = ~empty & rows_below(height(empty));
  for (int shift = 1; shift < max_rows_; shift *= 2)
    filled_or_below |= filled_or_below >> shift & rows_below(max_rows_ - shift);
  return filled_or_below & empty;
}

EmptyCells EmptyCellRules::after_placing(EmptyCells empty, EmptyCells piece) const {
  const EmptyCells rows_before = rows_used(empty);
  empty &= ~piece;
  EmptyCells cleared_rows = rows_before & ~rows_used(empty);
  while (cleared_rows != 0) {
    // The lowest cleared row is removed, and every row above it, cleared or not, moves down.
    const EmptyCells below = rows_below(std::countr_zero(cleared_rows));
    empty = (empty & below) | (empty & ~below) >> 1;
    cleared_rows = (cleared_rows & (cleared_rows - 1)) >> 1;
  }
  return empty;
}

bool EmptyCellRules::parts_are_multiples_of_four(EmptyCells empty) const {
  // `joined` has the empty cells whose right-hand neighbour is also empty. Each pass of the loop
  // drops the leftmost column.
  EmptyCells joined = empty & empty >> max_rows_;
  while (empty != 0) {
    const bool splits_here = (joined & first_column()) == 0;
    empty >>= max_rows_;
    joined >>= max_rows_;
    if (splits_here && std::popcount(empty) % 4 != 0) return false;
  }
  return true;
}

int EmptyCellRules::column_imbalance(EmptyCells cells) const {
  return std::popcount(cells & even_columns_) - std::popcount(cells & ~even_columns_);
}

void EmptyCellRules::add_resting_pieces(EmptyCells empty, Shape shape,
                                        std::vector<EmptyCells>& out) const {
  for (const Outline& outline : outlines_[static_cast<int>(shape)]) {
    // These masks have a bit for each origin that the outline can be shifted to.
    EmptyCells fitting = outline.allowed_origins;
    for (const int bit : outline.bit_indexes) fitting &= empty >> bit;
    const EmptyCells can_fall = fitting << 1 & ~bottom_row_;
    for (EmptyCells resting = fitting & ~can_fall; resting != 0; resting &= resting - 1)
      out.push_back(outline.cells << std::countr_zero(resting));
  }
}

}  // namespace blocks
