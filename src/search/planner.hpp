// Chooses a move by looking ahead through the previews and hold.
//
// It is a beam search: each step tries every placement on the best few stacks of the step before.
// The work is bounded by width and depth, never by a clock, so the answer is always the same. It
// comes in slices of one stack, some ten microseconds, so that the caller can attend to keys in
// between.
#pragma once

#include <vector>

#include "search/moves.hpp"
#include "search/position.hpp"

namespace blocks {

struct Move {
  bool hold = false;
  Placement placement;
};

struct SearchLimits {
  int depth;               // pieces
  int width;               // stacks kept after each
  int noise = 0;           // the most by which it may misjudge a first move
  std::uint64_t seed = 0;  // for the noise
};
constexpr SearchLimits kFullSearch = {.depth = 6, .width = 100};
constexpr SearchLimits kQuickSearch = {.depth = 3, .width = 12};

constexpr int kWon = 1'000'000;  // in a value, for reaching the goal; a top-out costs as much

class Planner {
 public:
  // With `only`, it starts with one of those moves and no other.
  Planner(Position position, SearchLimits limits, std::vector<Move> only = {},
          const Weights* weights = nullptr);

  bool done() const { return done_; }
  void think();  // one slice
  Planner& finish();

  const Move& best() const { return moves_[best_move_]; }
  int value() const { return best_value_; }

 private:
  struct Node {
    Stack stack;
    Chain chain;
    std::optional<Shape> held;
    int next = 0;  // the index in queue_ of the piece to play
    int lines = 0;
    int reward = 0;  // for the moves so far
    int value = 0;   // the reward, and the worth of the stack
    int move = 0;    // the first of them
  };
  void expand(const Node& node);
  void try_piece(const Node& node, const Piece& piece, bool hold);
  Node after(const Node& node, const Placement& placement) const;
  void offer(const Node& node);
  void next_step();

  Position position_;
  SearchLimits limits_;
  std::vector<Move> only_;
  Weights weights_;
  Random random_;
  std::vector<Shape> queue_;
  std::vector<int> t_waits_;
  std::vector<Move> moves_;
  std::vector<Placement> placements_;
  std::vector<Node> beam_;
  std::vector<Node> children_;  // a heap with the worst on top
  std::size_t expanded_ = 0;
  int depth_ = 0;
  bool done_ = false;
  int best_move_ = 0;
  int best_value_ = 0;
};

}  // namespace blocks
