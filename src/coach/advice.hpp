// Chooses the move to suggest in place of a played move, and measures how much better it is. The
// searches see only what the player saw.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "coach/finding.hpp"

namespace blocks {

// A finding shows up to this many played moves, and as many better moves.
constexpr std::size_t kMovesShown = 4;

// Returns the first few moves of `pieces`, for as long as they line up with the first one's board.
std::vector<Move> moves_to_show(std::span<const PlayedPiece> pieces);

// Returns the moves that create no hole, without any spin that would earn nothing.
std::vector<Move> natural_moves(const Position& position);

// An Adviser compares the moves of one played piece. Players differ in style, so it asks for three
// opinions: one that suits the mode, one that stacks for quads and one that digs.
class Adviser {
 public:
  // A gain is in the units of the planner's values, in which a hole costs about 1,000. The opinion
  // that suits the mode best foretells how a move plays out, so it is also given on its own.
  struct Gain {
    int mean;
    int for_mode;
  };

  explicit Adviser(const PlayedPiece& played);

  // Returns the best of `moves`, which must not be empty.
  Move best_of(const std::vector<Move>& moves) const;

  // Returns how much better `move` is than the played move. A move that tops out gains nothing.
  Gain gain_of(const Move& move) const;

  // Returns `first` and the natural moves that follow it, for a finding to show. Returns nothing
  // if no keys can make `first`.
  std::vector<Move> line_from(const Move& first) const;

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
