// Chooses the move to suggest in place of a played move, and measures how much better it is. The
// searches see only what the player saw.
#pragma once

#include <array>
#include <vector>

#include "coach/finding.hpp"

namespace blocks {

// Returns true if a hard drop from above the stack can make the placement.
bool is_plain_drop(const Position& position, const Piece& piece);

// Returns the moves that create no hole, without any spin that would earn nothing.
std::vector<Move> natural_moves(const Position& position);

// An Adviser compares the moves of one played piece. Players differ in style, so it asks for three
// opinions: one that suits the mode, one that stacks for quads and one that digs.
class Adviser {
 public:
  // A gain is in the units of the planner's values, in which a hole costs about 500.
  struct Gain {
    int mean;
    int least;
  };

  explicit Adviser(const PlayedPiece& played);

  // Returns the best of `moves`, which must not be empty.
  Move best_of(std::vector<Move> moves) const;

  // Returns how much better `move` is than the played move. A move that tops out gains nothing.
  Gain gain_of(const Move& move) const;

  // Returns `first` and the natural moves that follow it, up to `count` in all. Returns nothing if
  // no keys can make `first`.
  std::vector<Move> line_from(const Move& first, int count) const;

 private:
  static constexpr int kOpinions = 3;
  int value_of(const Move& move, int opinion) const;

  const PlayedPiece& played_;
  Position position_;
  std::array<const Weights*, kOpinions> weights_;
  std::array<int, kOpinions> played_values_{};
};

// The next two functions serve puzzles, where there are no later pieces to judge a move by.

// Returns the best move that creates no hole, under the strategy that suits the player's stack.
// If every move creates a hole, this returns the best of them.
Move best_clean_move(Position position);

// Returns true if at least one strategy finds no clean move that is clearly better than `move`.
bool is_acceptable_move(Position position, const Move& move);

}  // namespace blocks
