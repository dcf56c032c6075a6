// Works out which queues can play a given arrangement of pieces, for thousands of queues at once.
//
// With hold, a queue can play its pieces in some order exactly if, for every k, the first k pieces
// of that order are among the first k + 1 of the queue. So the search needs no hold slot. Its state
// is the set of pieces placed so far, and each state carries the set of queues that can reach it.
#pragma once

#include <unordered_map>

#include "formats/pattern.hpp"
#include "search/bit_set.hpp"
#include "search/empty_cells.hpp"
#include "search/moves.hpp"

namespace blocks {

// Returns where row `y` was before some rows cleared, which is negative if that is above the board.
// `cleared_rows` is a result of Grid::full_rows().
int row_before_clearing(int y, Column cleared_rows);

// Draws the pieces on a stack, which is turned grey.
Board drawing_of(const Board& stack, std::span<const FixedPiece> pieces);

// Returns how many of a queue's pieces matter when `pieces` of them are played. That is at least 1.
int playable_length(const Rules& rules, std::optional<Shape> held, int pieces);

// A QueueBatch is a list of queues of one length, indexed by when each shape arrives.
class QueueBatch {
 public:
  // The batch can hold `capacity` queues, and answers for arrangements of up to `max_pieces`
  // pieces. `held` is ignored if the rules have no hold.
  QueueBatch(const Rules& rules, std::optional<Shape> held, int max_pieces, int capacity);

  // Returns the capacity for a list's next batch, if the list is gone through a batch at a time.
  static int capacity_for(const QueueList& list);

  // Takes a few queues from the list. Returns false once the batch is full or the list has ended.
  // The functions below may be called only after that.
  bool fill_from(QueueList& list);

  int size() const { return static_cast<int>(weights_.size()); }
  // The queue does not include the held piece.
  std::span<const Shape> queue(int index) const {
    return std::span(shapes_).subspan(index * length_, length_);
  }
  const BitSet& no_queues() const { return no_queues_; }
  BitSet all_queues() const;
  // Returns how many of the pattern's whole queues these stand for.
  std::int64_t count(const BitSet& queues) const;

  // Returns the queues that can have played `count` pieces of a shape within `moves` moves.
  const BitSet& can_play(Shape shape, int count, int moves) const;
  // Returns the queues that have `count` or more pieces of a shape, however late they come.
  const BitSet& containing(Shape shape, int count) const;

 private:
  void add(const QueueList::Entry& entry);
  const BitSet& arrived(Shape shape, int count, int position) const;

  std::optional<Shape> held_;
  int hold_slots_;
  // All positions from this one on are too late to be played, and are treated as one.
  int late_position_;
  int capacity_;
  std::size_t length_ = 0;
  std::vector<Shape> shapes_;
  std::vector<std::int64_t> weights_;
  BitSet no_queues_;
  // arrived_[shape][count - 1][position] has the queues with that many pieces up to that position.
  std::array<std::vector<std::vector<BitSet>>, kShapes> arrived_;
};

class PlayOrderSearch {
 public:
  static constexpr int kMaxPieces = 32;

  explicit PlayOrderSearch(const Rules& rules);

  // Starts to test the `candidates` of a batch, which must outlive the search.
  void start(const Grid& stack, std::vector<FixedPiece> pieces, const QueueBatch& batch,
             BitSet candidates);
  bool done() const { return states_.empty(); }
  // Expands one state. Returns the work that it took, in units of about a tenth of a microsecond.
  int step();

  const std::vector<FixedPiece>& pieces() const { return pieces_; }
  // Returns the candidates that can play every piece. Call this only if done() is true.
  const BitSet& queues() const { return queues_; }

 private:
  struct State {
    // This has a bit for each piece that has been placed.
    std::uint32_t placed;
    // The grid still has its full rows.
    Grid grid;
    BitSet queues;
  };

  // A Reach is a cached answer of the move generator.
  struct Reach {
    Grid grid{};
    std::array<Point, 4> cells{};
    bool reachable = false;
  };

  void expand(const State& state);
  bool is_reachable(const Grid& grid, const FixedPiece& piece);

  const Rules* rules_;
  const QueueBatch* batch_ = nullptr;
  std::vector<FixedPiece> pieces_;
  // All of `states_` have placed the same number of pieces, and `next_states_` one more.
  std::vector<State> states_;
  std::vector<State> next_states_;
  std::unordered_map<std::uint32_t, std::size_t> next_state_index_;
  BitSet queues_;
  std::vector<Reach> reach_cache_;
  std::vector<Placement> placements_;
  int work_ = 0;
};

}  // namespace blocks
