// The rows above the board, for rule sets in which the stack may grow past its top.
//
// The engine sees only the board, so hidden cells never stop a moving piece. They do stop a piece
// from spawning, and they come back down as lines clear.
#pragma once

#include <vector>

#include "engine.hpp"

namespace blocks {

class HiddenRows {
 public:
  // With the board, these make 39 rows. A stack that grows into the 40th tops out.
  static constexpr int kMaxRows = 17;

  // Takes the board's top row, so that a row of garbage can rise.
  void take_top_row(Engine& engine);

  // Keeps the cells that a piece locked above the board, and moves a row back down to the board for
  // each line that the piece cleared.
  void on_lock(Engine& engine, const Outcome& lock);

  bool filled(Point p) const;
  int count() const { return static_cast<int>(rows_.size()); }

 private:
  using Row = Board::value_type;

  // The first row is the lowest, at y = -1.
  std::vector<Row> rows_;
};

}  // namespace blocks
