// The Planner chooses a move by looking ahead through the previews and hold.
//
// It is a beam search: each level of depth tries every placement on the best stacks of the level
// before. The work is bounded by width and depth and never by a clock, so the answer is always the
// same. Each call to think() expands one stack, which takes about ten microseconds, so the caller
// can handle keys in between.
#pragma once

#include <vector>

#include "search/moves.hpp"
#include "search/position.hpp"

namespace blocks {

// A Move is a placement, and whether hold is pressed first.
struct Move {
  bool hold = false;
  Placement placement;
};

struct SearchLimits {
  // The search looks `depth` pieces ahead, and continues from the best `width` stacks after each.
  int depth;
  int width;
  // Each first move loses a random score of up to `noise`, which makes a bot err. `seed` seeds it.
  int noise = 0;
  std::uint64_t seed = 0;
};
constexpr SearchLimits kFullSearch = {.depth = 6, .width = 100};
constexpr SearchLimits kQuickSearch = {.depth = 3, .width = 12};

// Reaching the line goal adds this much to a value, and topping out subtracts it.
constexpr int kGoalValue = 1'000'000;

class Planner {
 public:
  // If `allowed_first_moves` is not empty, the search starts with one of those moves. If `weights`
  // is null, the standard weights for the position's strategy are used.
  Planner(Position position, SearchLimits limits, std::vector<Move> allowed_first_moves = {},
          const Weights* weights = nullptr);

  bool done() const { return done_; }
  void think();
  Planner& finish();

  // There is no move if each piece that may be played spawns inside the stack.
  bool has_move() const { return !first_moves_.empty(); }
  // These return the first move of the best sequence found, and the value of that sequence.
  const Move& best() const { return first_moves_[best_move_]; }
  int value() const { return best_value_; }

 private:
  // A Node is the state after a sequence of moves.
  struct Node {
    Stack stack;
    Chain chain;
    std::optional<Shape> held;
    // The next piece to play is queue_[queue_index].
    int queue_index = 0;
    int lines_towards_goal = 0;
    // The reward is the sum over the moves. The value adds the score of the resulting position.
    int reward = 0;
    int value = 0;
    // The sequence began with first_moves_[first_move].
    int first_move = 0;
  };

  void expand(const Node& node);
  void add_children(const Node& parent, const Piece& piece, bool hold);
  Node make_child(const Node& parent, const Placement& placement) const;
  void apply_clear(Node& node, const Clear& clear) const;
  int score_position(const Node& node) const;
  int score_surge(const Node& node) const;
  void add_to_next_beam(const Node& node);
  void advance_depth();

  Position position_;
  SearchLimits limits_;
  std::vector<Move> allowed_first_moves_;
  Weights weights_;
  bool builds_surge_;
  Random random_;
  // The queue is the piece in play followed by the previews.
  std::vector<Shape> queue_;
  std::vector<int> pieces_until_t_;
  std::vector<Move> first_moves_;
  // This buffer is a member so that its memory is reused.
  std::vector<Placement> placements_;
  std::vector<Node> beam_;
  // The next beam is a heap with its worst node at the front.
  std::vector<Node> next_beam_;
  std::size_t expanded_count_ = 0;
  int depth_ = 0;
  bool done_ = false;
  int best_move_ = 0;
  int best_value_ = 0;
};

}  // namespace blocks
