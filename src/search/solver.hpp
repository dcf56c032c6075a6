// The Solver finds a perfect clear, or proves that there is none.
//
// It fills a given number of rows exactly, so no piece may lock above those rows. It uses hold if
// the rules allow, and may play the held piece after the queue has run out. It assumes that pieces
// fall slowly enough to be steered anywhere.
//
// The search is depth-first. It abandons a board whose empty cells cannot be tiled with the
// remaining pieces in any order. It runs the move generator only for placements that a hard drop
// cannot reach.
#pragma once

#include "search/memo.hpp"
#include "search/planner.hpp"
#include "search/tiling.hpp"

namespace blocks {

class Solver {
 public:
  static constexpr int kMaxRows = EmptyCellRules::kMaxRows;
  // The default cache is small enough to be used during a game.
  static constexpr std::size_t kDefaultMemoBytes = 1 << 20;
  // Work is counted in units of about a tenth of a microsecond.
  static constexpr int kWorkPerSlice = 1000;

  explicit Solver(const Rules& rules, std::size_t memo_bytes = kDefaultMemoBytes)
      : rules_(&rules), cell_rules_(rules), memo_(memo_bytes) {}

  // Returns the heights at which the position has enough pieces for a perfect clear, lowest first.
  std::vector<int> heights_for(const Position& position) const;

  // Starts a search that tries each height in order. The cache from earlier searches is reused.
  // With `saved`, only solutions that leave a piece of that shape in hold count.
  void start(const Position& position, std::vector<int> heights,
             std::optional<Shape> saved = std::nullopt);

  bool done() const { return done_; }
  // Searches for about a tenth of a millisecond.
  void think();
  Solver& finish();
  // Estimates how much of the search at the current height is finished.
  int percent_done() const;

  // Returns how many of the heights have not been tried, such as those above a solution's height.
  std::size_t heights_left() const { return heights_to_try_.size(); }

  bool solved() const { return done_ && !path_.empty(); }
  // Returns the solution. Call this only if solved() is true.
  std::vector<Move> moves() const;
  std::vector<FixedPiece> fixed_pieces() const;

 private:
  // A PackedQueue holds the pieces to come, 3 bits each, with the next piece in the lowest bits. A
  // held piece is one of the first two, so with hold either of the first two can be played.
  using PackedQueue = std::uint64_t;

  // A Branch is a placement to try, with the board and the queue that it leaves.
  struct Branch {
    EmptyCells piece;
    EmptyCells empty_after;
    PackedQueue queue_after;
    Shape shape;
    // Branches with a lower penalty are tried first.
    int penalty;
  };

  // A Node is a board on the current search path. Its branches run from branches_[first_branch] up
  // to the next node's first branch.
  struct Node {
    EmptyCells empty;
    PackedQueue queue;
    std::size_t first_branch;
    std::size_t next_branch;
    // This is false while the board is only assumed to have a tiling.
    bool has_tiling;
  };

  void start_next_height();
  void push_node(EmptyCells empty, PackedQueue queue, bool can_hold, bool has_tiling);
  void add_branches(const Node& node, Shape shape, PackedQueue queue_after);
  void step();
  bool is_reachable(EmptyCells empty, const Branch& branch);
  Memo::Key failure_key(EmptyCells empty, PackedQueue queue) const;
  enum class Tiling { Impossible, Found, Unknown };
  Tiling test_tiling(EmptyCells empty, PackedQueue queue);
  bool can_tile(EmptyCells empty, ShapeCounts counts, ClearOrder order, int height);
  void resume_tiling_test();

  const Rules* rules_;
  EmptyCellRules cell_rules_;
  Memo memo_;
  Position position_;
  std::vector<int> heights_to_try_;
  std::optional<Shape> saved_;
  std::vector<Node> path_;
  std::vector<Branch> branches_;
  // These two buffers are members so that their memory is reused.
  std::vector<EmptyCells> resting_pieces_;
  std::vector<Placement> placements_;
  int work_in_slice_ = 0;
  int tiling_steps_left_ = 0;
  bool done_ = true;
};

}  // namespace blocks
