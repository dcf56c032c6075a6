// Recognises placements that spoil the shape of the stack: a tower, a second deep well, blocks
// piled over the hole in the garbage, and a plugged well.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coach/finding.hpp"

namespace blocks {

// A tower stands at least this many rows above the low ground.
constexpr int kTowerRows = 7;

// A Skyline holds the heights of the columns of a stack.
class Skyline {
 public:
  Skyline(const Stack& stack, int width);

  // The walls are higher than any column.
  int height(int x) const { return x < 0 || x >= width_ ? kFloorBit : heights_[x]; }
  int highest_column() const;
  int lowest_column() const;
  // The low ground is the third lowest column, so that a well or two do not make the rest of the
  // stack a tower. It is never below the top of the garbage.
  int rows_above_low_ground(int x) const { return height(x) - low_ground_; }
  // Returns the columns that lie at least `depth` rows below both of their neighbours.
  std::vector<int> wells(int depth) const;

 private:
  int width_;
  std::array<int, kColumns> heights_{};
  int low_ground_ = 0;
};

// Counts the filled cells of column x that lie above the top garbage row, if its hole is there.
int cells_over_garbage_hole(const Stack& stack, int x);

struct ShapeFlaw {
  enum class Kind { Tower, SecondWell, BuriedGarbage };
  Kind kind;
  int column;
  // The size is a tower's rows above the low ground, or the cells that were added over the
  // garbage's hole.
  int size = 0;
};

// Returns the flaw that a placement adds to a stack, if it adds one. A line clear never does.
std::optional<ShapeFlaw> flaw_created(const Position& position, const Piece& piece);

// Counts the pieces of `later` that were played before the flaw was gone.
int pieces_with_flaw(const ShapeFlaw& flaw, std::span<const PlayedPiece> later);

// Says what the piece did and for how many pieces the flaw lasted, as in "built a tower in column
// 1, 7 rows above the low ground, and it stood for 9 pieces".
std::string describe_flaw(const ShapeFlaw& flaw, int pieces);

// Returns true if the piece roofs over a well in which an I would have cleared three rows or more.
bool covers_ready_well(const Position& position, const Piece& piece);

}  // namespace blocks
