// EmptyCells is the perfect-clear solver's board: the cells that remain to be filled, in one word.
//
// Each column has max_rows() bits. Bit 0 is the bottom left cell, and cell (x, y) is bit
// x * max_rows() + y, with y counted up from the floor. A row with no empty cells has cleared, so
// it is removed and the rows above it move down. The cells of a piece are stored in the same way.
#pragma once

#include <vector>

#include "search/grid.hpp"

namespace blocks {

using EmptyCells = std::uint64_t;

// A FixedPiece is a piece where a drawing shows it, which is as if no row ever cleared. Its cells
// run from the top row down and from left to right, and may skip rows that clear before it is
// played.
struct FixedPiece {
  Shape shape;
  std::array<Point, 4> cells;
};

// EmptyCellRules provides the operations on EmptyCells for one rule set's width and shapes.
class EmptyCellRules {
 public:
  static constexpr int kMaxRows = 6;

  explicit EmptyCellRules(const Rules& rules);

  // A word has room for six rows, or five in a 12-wide well.
  int max_rows() const { return max_rows_; }

  // Returns the empty cells in the lowest `rows` rows of a grid.
  EmptyCells from_grid(const Grid& grid, int rows) const;

  // Converts the cells of a piece. Returns 0 if the piece is too high to be represented.
  EmptyCells from_points(const std::array<Point, 4>& points) const;

  Grid to_grid(EmptyCells empty) const;
  FixedPiece to_fixed_piece(Shape shape, EmptyCells piece) const;

  // Returns where `piece` would lie if the cleared rows had stayed in place. `uncleared` has the
  // empty cells in those terms.
  EmptyCells before_clears(EmptyCells piece, EmptyCells uncleared) const;

  // Returns the number of rows from the floor up to the highest of the cells.
  int height(EmptyCells cells) const;

  // Returns the empty cells that have a filled cell somewhere above them.
  EmptyCells covered(EmptyCells empty) const;

  // Returns the cells that remain after a piece is placed and full rows have cleared.
  EmptyCells after_placing(EmptyCells empty, EmptyCells piece) const;

  // If no row has empty cells in both of two neighbouring columns, no piece can ever span them.
  // Returns false if such a split leaves a part whose size is not a multiple of four.
  bool parts_are_multiples_of_four(EmptyCells empty) const;

  // Returns how many of the cells are in even columns, less how many are in odd ones.
  int column_imbalance(EmptyCells cells) const;

  // Appends every position in which the shape would rest, whether or not a piece can get there.
  void add_resting_pieces(EmptyCells empty, Shape shape, std::vector<EmptyCells>& out) const;

  // A Tile is a set of cells of the current board that one future piece could fill. Its rows need
  // not be adjacent, because the rows between them may clear before the piece is played.
  struct Tile {
    EmptyCells cells;
    Shape shape;
    int height;
    // These have a bit for each row that the tile is in, and for each other row in between.
    std::uint8_t rows;
    std::uint8_t skipped_rows;
  };

  // Returns the tiles whose lowest cell in column 0 is in `row`, in order of height.
  const std::vector<Tile>& tiles_starting_at(int row) const { return tiles_by_row_[row]; }

 private:
  // An Outline is one distinct rotation of a shape, placed in the bottom left corner.
  struct Outline {
    EmptyCells cells = 0;
    std::array<int, 4> bit_indexes{};
    // The outline can be shifted to these bits without passing the top row.
    EmptyCells allowed_origins = 0;
  };

  EmptyCells cell_at(int x, int y) const { return EmptyCells{1} << (x * max_rows_ + y); }
  EmptyCells first_column() const { return (EmptyCells{1} << max_rows_) - 1; }
  EmptyCells rows_below(int row) const { return bottom_row_ * ((EmptyCells{1} << row) - 1); }
  EmptyCells rows_used(EmptyCells cells) const;
  void add_outline(Shape shape, const std::array<Point, 4>& points);
  void add_tiles(Shape shape, const std::array<Point, 4>& points);

  int width_;
  int max_rows_;
  EmptyCells bottom_row_ = 0;
  EmptyCells even_columns_ = 0;
  std::array<std::vector<Outline>, kShapes> outlines_;
  std::vector<std::vector<Tile>> tiles_by_row_;
};

}  // namespace blocks
