#include "search/empty_cells.hpp"

#include <algorithm>
#include <bit>

namespace blocks {

EmptyCellRules::EmptyCellRules(const Rules& rules)
    : width_(rules.width), stride_(std::min(64 / rules.width, 6)), stretched_(stride_) {
  for (int x = 0; x < width_; ++x) floor_ |= EmptyCells{1} << x * stride_;
  for (int i = 0; i < kShapes * 4; ++i) {
    const auto shape = static_cast<Shape>(i / 4);
    std::array<Point, 4> points = cells(rules, {shape, i % 4});
    const int bottom = points.back().y;
    const int left = std::min({points[0].x, points[1].x, points[2].x, points[3].x});
    for (Point& p : points) p = {p.x - left, bottom - p.y};
    add_outline(shape, points);
  }
}

void EmptyCellRules::add_outline(Shape shape, const std::array<Point, 4>& points) {
  const int height = points.front().y + 1;
  Outline outline{.corners = rows_below(stride_ - height + 1)};
  for (int i = 0; i < 4; ++i) {
    outline.bits[i] = points[i].x * stride_ + points[i].y;
    outline.cells |= EmptyCells{1} << outline.bits[i];
  }
  std::vector<Outline>& known = outlines_[static_cast<int>(shape)];
  const auto same = [&](const Outline& other) { return other.cells == outline.cells; };
  if (std::any_of(known.begin(), known.end(), same)) return;
  known.push_back(outline);

  for (unsigned rows = 1; rows < 1U << stride_; ++rows) {
    if (std::popcount(rows) != height) continue;
    Stretched piece{0, shape, static_cast<int>(std::bit_width(rows))};
    for (const Point& p : points) {
      unsigned from_its_row = rows;
      for (int y = 0; y < p.y; ++y) from_its_row &= from_its_row - 1;
      piece.cells |= EmptyCells{1} << (p.x * stride_ + std::countr_zero(from_its_row));
    }
    std::vector<Stretched>& list = stretched_[std::countr_zero(piece.cells)];
    const auto higher = [&](const Stretched& other) { return other.rows > piece.rows; };
    list.insert(std::find_if(list.begin(), list.end(), higher), piece);
  }
}

EmptyCells EmptyCellRules::space_of(const Grid& grid, int rows) const {
  EmptyCells space = 0;
  for (int x = 0; x < width_; ++x) {
    for (int y = 0; y < rows; ++y)
      space |= EmptyCells{grid.filled({x, kRows - 1 - y}) ? 0U : 1U} << (x * stride_ + y);
  }
  return space;
}

EmptyCells EmptyCellRules::space_of(const std::array<Point, 4>& points) const {
  if (points.front().y < kRows - stride_) return 0;
  EmptyCells space = 0;
  for (const Point& p : points) space |= EmptyCells{1} << (p.x * stride_ + kRows - 1 - p.y);
  return space;
}

Grid EmptyCellRules::grid_of(EmptyCells space) const {
  Grid grid;
  grid.columns.fill(~Column{0});
  const int rows = rows_in(space);
  for (int x = 0; x < width_; ++x, space >>= stride_) {
    grid.columns[x] = kFloor;
    for (int y = 0; y < rows; ++y)
      grid.columns[x] |= static_cast<Column>(~space >> y & 1) << (kFloorBit - 1 - y);
  }
  return grid;
}

// All the columns, laid over the first.
EmptyCells EmptyCellRules::rows_used(EmptyCells space) const {
  for (int columns = 8; columns > 0; columns /= 2) space |= space >> columns * stride_;
  return space & ((EmptyCells{1} << stride_) - 1);
}

int EmptyCellRules::rows_in(EmptyCells space) const {
  return static_cast<int>(std::bit_width(rows_used(space)));
}

EmptyCells EmptyCellRules::covered(EmptyCells space) const {
  EmptyCells under = ~space & rows_below(rows_in(space));
  for (int rows = 1; rows < stride_; rows *= 2) under |= under >> rows & rows_below(stride_ - rows);
  return under & space;
}

EmptyCells EmptyCellRules::filled(EmptyCells space, EmptyCells piece) const {
  const EmptyCells before = rows_used(space);
  space &= ~piece;
  for (EmptyCells cleared = before & ~rows_used(space); cleared != 0; cleared >>= 1) {
    const EmptyCells lower = rows_below(std::countr_zero(cleared));
    space = (space & lower) | (space & ~lower) >> 1;
    cleared &= cleared - 1;
  }
  return space;
}

bool EmptyCellRules::comes_in_fours(EmptyCells space) const {
  const EmptyCells column = (EmptyCells{1} << stride_) - 1;
  for (EmptyCells passages = space & space >> stride_; space != 0; passages >>= stride_) {
    space >>= stride_;
    if ((passages & column) == 0 && std::popcount(space) % 4 != 0) return false;
  }
  return true;
}

void EmptyCellRules::add_resting(EmptyCells space, Shape shape,
                                 std::vector<EmptyCells>& out) const {
  for (const Outline& outline : outlines_[static_cast<int>(shape)]) {
    EmptyCells fitting = outline.corners;
    for (const int bit : outline.bits) fitting &= space >> bit;
    for (EmptyCells resting = fitting & ~(fitting << 1 & ~floor_); resting != 0;
         resting &= resting - 1)
      out.push_back(outline.cells << std::countr_zero(resting));
  }
}

}  // namespace blocks
