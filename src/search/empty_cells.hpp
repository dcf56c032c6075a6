// The cells that a perfect clear has still to fill, as one word: a few bits for each column, from
// the left and from the floor. A row that has none left has cleared, and is taken out.
#pragma once

#include <vector>

#include "search/grid.hpp"

namespace blocks {

using EmptyCells = std::uint64_t;

class EmptyCellRules {
 public:
  explicit EmptyCellRules(const Rules& rules);

  int most_rows() const { return stride_; }  // six, or five in a 12-wide well

  EmptyCells space_of(const Grid& grid, int rows) const;  // the empty cells of the lowest so many
  EmptyCells space_of(const std::array<Point, 4>& points) const;  // 0 if they reach too high
  Grid grid_of(EmptyCells space) const;

  int rows_in(EmptyCells space) const;
  EmptyCells covered(EmptyCells space) const;  // the part that has a filled cell over it
  EmptyCells filled(EmptyCells space,
                    EmptyCells piece) const;  // what is left, once rows have cleared

  // False if a wall that no clear will open parts off cells that do not come in fours.
  bool comes_in_fours(EmptyCells space) const;

  // Adds every place in which a piece would rest, whether or not it can get there.
  void add_resting(EmptyCells space, Shape shape, std::vector<EmptyCells>& out) const;

  // A piece as it may come to lie among today's rows, if some between its own clear before it is
  // played. Those listed have their first cell in the given row of the first column.
  struct Stretched {
    EmptyCells cells;
    Shape shape;
    int rows;  // that it needs; the list is in this order
  };
  const std::vector<Stretched>& stretched_from(int row) const { return stretched_[row]; }

 private:
  struct Outline {
    EmptyCells cells = 0;
    std::array<int, 4> bits{};
    EmptyCells corners = 0;  // where its box may start
  };
  EmptyCells rows_below(int row) const { return floor_ * ((EmptyCells{1} << row) - 1); }
  EmptyCells rows_used(EmptyCells space) const;
  void add_outline(Shape shape, const std::array<Point, 4>& points);

  int width_;
  int stride_;
  EmptyCells floor_ = 0;  // the lowest cell of each column
  std::array<std::vector<Outline>, kShapes> outlines_;
  std::vector<std::vector<Stretched>> stretched_;
};

}  // namespace blocks
