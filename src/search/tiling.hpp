// A tiling covers the empty cells exactly with pieces, and ignores how the pieces would get there.
// Every perfect clear is a tiling, so the solver uses tilings to rule boards out, and a study lists
// them to find every solution.
#pragma once

#include "search/empty_cells.hpp"

namespace blocks {

// ShapeCounts holds a number of pieces for each shape. A perfect clear has at most 15 pieces, so
// larger numbers are not told apart.
class ShapeCounts {
 public:
  static constexpr int kMax = 15;
  static constexpr int kBitsPerShape = 4;
  static constexpr int kBits = kBitsPerShape * kShapes;

  int of(Shape shape) const { return static_cast<int>(bits_ >> shift(shape) & kMax); }
  ShapeCounts with(Shape shape) const {
    return of(shape) == kMax ? *this : ShapeCounts(bits_ + (1U << shift(shape)));
  }
  // There must be a piece of this shape.
  ShapeCounts without(Shape shape) const { return ShapeCounts(bits_ - (1U << shift(shape))); }
  std::uint64_t bits() const { return bits_; }

  ShapeCounts() = default;

 private:
  explicit ShapeCounts(std::uint32_t bits) : bits_(bits) {}
  static int shift(Shape shape) { return kBitsPerShape * static_cast<int>(shape); }

  std::uint32_t bits_ = 0;
};

// Returns false if the pieces cannot even out the empty cells between the odd and even columns.
// Unlike the colours of a chessboard, that balance is not disturbed when a row clears.
bool column_parity_allows(const EmptyCellRules& cell_rules, EmptyCells empty, ShapeCounts counts);

// A ClearOrder says which rows must clear before which others. A tile that skips a row can be
// played only after that row has cleared, and its own rows clear later still.
class ClearOrder {
 public:
  // Adds what a tile needs. Returns false if a row would then have to clear before itself.
  bool add(const EmptyCellRules::Tile& tile) { return tile.skipped_rows == 0 || add_skip(tile); }
  std::uint64_t bits() const { return bits_; }

 private:
  static constexpr int kRowCount = EmptyCellRules::kMaxRows;

  bool add_skip(const EmptyCellRules::Tile& tile);
  unsigned rows_before(int row) const { return bits_ >> kRowCount * row & ((1U << kRowCount) - 1); }

  // Each row has kRowCount bits, for the rows that must clear before it.
  std::uint64_t bits_ = 0;
};

// A TilingList visits every tiling whose rows can clear in some order, one tile at a time.
class TilingList {
 public:
  // `cell_rules` must outlive the list, and `empty` must not be 0.
  TilingList(const EmptyCellRules& cell_rules, EmptyCells empty);

  bool done() const { return path_.empty(); }

  // Lays one more tile, after taking back any that lead nowhere. Returns false if it only took a
  // tile back.
  bool step();
  // Skips every tiling that starts with the tiles laid so far.
  void reject() { path_.pop_back(); }

  // These describe the tiles that have been laid.
  bool complete() const { return path_.back().empty == 0; }
  ShapeCounts counts() const { return path_.back().counts; }
  std::vector<EmptyCellRules::Tile> tiles() const;

 private:
  // A Node is what remains after a tile has been laid. The first node has no tile.
  struct Node {
    EmptyCells empty;
    EmptyCellRules::Tile tile{};
    ShapeCounts counts{};
    ClearOrder order{};
    std::size_t tiles_tried = 0;
  };

  const EmptyCellRules* cell_rules_;
  std::vector<Node> path_;
};

}  // namespace blocks
