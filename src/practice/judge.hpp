// Decides whether an attempt at a puzzle has succeeded, has failed, or can still succeed.
#pragma once

#include "practice/guide.hpp"
#include "practice/puzzle.hpp"
#include "search/solver.hpp"

namespace blocks {

// After each lock and each hold, the judge searches in slices for moves that reach the goal. If
// there are none, the attempt fails at once. Otherwise those moves are the answer that a player
// can ask to see.
class Judge {
 public:
  // The puzzle must outlive the judge.
  explicit Judge(const Puzzle& puzzle);

  void on_hold();
  void on_lock(const Placement& placement, const std::optional<FinesseFault>& fault = std::nullopt);
  // Goes back to the moment when the last locked piece spawned.
  void undo();
  // In the any-bag drill, the player says that no opener fits the bag.
  void on_none_fits();

  bool searching() const { return solver_ || guide_ || !search_stack_.empty(); }
  void think();
  Judge& finish();

  Verdict verdict() const { return verdict_; }
  // Returns the sentence that tells the player why the attempt failed.
  const std::string& miss_reason() const { return miss_reason_; }
  // Returns the moves from the current state to the goal. It is empty until they have been found.
  const std::vector<Move>& answer() const { return answer_; }
  const PuzzleState& state() const { return state_; }
  // Returns the route that an opener's answer follows, or null if the player is on none.
  const Route* route() const;

 private:
  // A SearchNode is a state in the depth-first search, with the moves to try from it.
  struct SearchNode {
    PuzzleState state;
    std::vector<Move> moves;
    std::size_t moves_tried = 0;
  };

  void reset();
  void set_solved();
  void set_missed(std::string reason);
  void set_answer(std::vector<Move> moves);

  void start_search();
  void on_guide_done();
  void search_next_plan();
  void push_node(const PuzzleState& state);
  void search_step();
  std::vector<Move> moves_on_search_stack() const;

  const Puzzle* puzzle_;
  // Undo returns to these states, of which there is one for the spawn of each piece so far.
  std::vector<PuzzleState> spawn_states_;
  PuzzleState state_;
  Verdict verdict_ = Verdict::InProgress;
  std::string miss_reason_;
  std::vector<Move> answer_;

  // The solver finds perfect clears, and the guide search follows openers. The other goals use a
  // depth-first search on `search_stack_`.
  std::optional<Solver> solver_;
  std::optional<GuideSearch> guide_;
  std::vector<SearchNode> search_stack_;
  Memo visited_{0};
  std::size_t plans_tried_ = 0;
};

// Runs a whole search, and returns true if the puzzle has a solution.
bool is_solvable(const Puzzle& puzzle);

}  // namespace blocks
