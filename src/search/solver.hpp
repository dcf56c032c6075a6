// Finds a perfect clear, or proves that there is none.
//
// It fills the lowest rows exactly, so no piece may lock above those still to clear. Hold is used
// if the rules have it, and a held piece may be played after the queue has run out. Pieces are
// taken to fall slowly enough to be steered anywhere.
//
// It is a depth-first search, in slices. A board is given up if its cells cannot be cut into the
// pieces that are left, in any order; and the engine's moves are tried only for a place that a
// plain drop would not reach.
#pragma once

#include "search/empty_cells.hpp"
#include "search/memo.hpp"
#include "search/planner.hpp"

namespace blocks {

class Solver {
 public:
  static constexpr int kMaxRows = 6;
  static constexpr std::size_t kLittleMemory = 1 << 20;  // bytes, for use beside a game

  explicit Solver(const Rules& rules, std::size_t memory = kLittleMemory)
      : rules_(&rules), spaces_(rules), memo_(memory) {}

  int pieces_to_fill(const Position& position, int rows) const;  // 0 if no number of them would

  // The numbers of rows that the pieces could fill, going by their count alone; the lowest first.
  std::vector<int> heights_for(const Position& position) const;

  // Tries each height in turn. What it has learnt from earlier positions still serves.
  void start(const Position& position, std::vector<int> heights);

  bool done() const { return done_; }
  void think();  // a slice, of a tenth of a millisecond or so
  Solver& finish();
  int percent() const;  // of the present height, roughly

  bool solved() const { return done_ && !path_.empty(); }
  std::vector<Move> moves() const;

 private:
  // The pieces to come, with any held one first: 3 bits each, from the lowest. With hold, either of
  // the first two can be played.
  using Pieces = std::uint64_t;

  struct Option {
    EmptyCells piece;
    EmptyCells left;
    Pieces rest;
    Shape shape;
    int ugliness;
  };
  struct Visit {
    EmptyCells space;
    Pieces pieces;
    std::size_t first;  // of its options, which run to the next visit's first
    std::size_t next;
  };

  void start_height();
  void visit(EmptyCells space, Pieces pieces, bool either);
  void step();
  bool within_reach(EmptyCells space, const Option& option);
  bool can_be_cut(EmptyCells space, std::uint64_t counts, int rows);

  const Rules* rules_;
  EmptyCellRules spaces_;
  Memo memo_;
  Position position_;
  std::vector<int> heights_;  // not yet tried
  std::vector<Visit> path_;
  std::vector<Option> options_;
  std::vector<EmptyCells> resting_;
  std::vector<Placement> placements_;
  int work_ = 0;  // done in this slice
  int patience_ = 0;
  bool done_ = true;
};

}  // namespace blocks
