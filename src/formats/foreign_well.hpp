// What the importers share: a well that is taller than our board, and the record of a piece's path.
#pragma once

#include "formats/imported.hpp"

namespace blocks {

// Other games count rows up from the floor. This converts such a row to our y, and also back.
constexpr int flipped_row(int row) { return kRows - 1 - row; }

// A ForeignWell is 10 columns by 40 rows. It takes pieces with the SRS masks, in the coordinates of
// our own board, so its upper rows have a negative y.
class ForeignWell {
 public:
  static constexpr int kWidth = 10;
  static constexpr int kHeight = 40;
  // The rows are listed from the floor up, and hold the same values as a Board.
  using Row = std::array<int, kWidth>;
  using Rows = std::array<Row, kHeight>;

  explicit ForeignWell(const Rules& rules) : rules_(&rules) {}

  const Rows& rows() const { return rows_; }
  // Everything outside the well counts as filled.
  bool is_filled(Point cell) const;
  bool fits(const Piece& piece) const;
  // Returns the row of the piece's lowest cell.
  int lowest_row(const Piece& piece) const;

  // The piece must fit.
  void add(const Piece& piece);
  // Removes the full rows. Only `lines`, `garbage_lines` and `perfect` are set in the result.
  Clear clear_lines();
  void raise_garbage(int hole);
  void erase_above(int row);

 private:
  const Rules* rules_;
  Rows rows_{};
};

// The result counts as moved and not as rotated, even if both distances are 0.
constexpr Piece moved_by(Piece piece, int right, int down) {
  return {piece.shape, piece.turn, piece.x + right, piece.y + down};
}

// Notes where the falling piece is. Only the last place in each sixtieth of a second is kept.
void record_movement(ImportedPiece& record, Ms time, const Piece& piece);

// Notes where and when the piece locked, which is also its last movement.
void record_lock(ImportedPiece& record, Ms time, const Piece& piece);

// Notes how many rows of garbage are waiting, if that has changed.
void record_incoming(ImportedGame& game, Ms time, int rows);

}  // namespace blocks
