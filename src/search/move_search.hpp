// Chooses a move: the first of a perfect clear, if it looks for one and finds it, and else the
// Planner's. Like those two, it works in slices and always comes to the same answer.
#pragma once

#include "search/solver.hpp"

namespace blocks {

class Thinker {
 public:
  Thinker(const Position& position, Effort effort, const Weights* weights = nullptr)
      : planner_(position, effort, {}, weights) {}

  // `position` may show more pieces than the planner's does.
  void look_for_perfect_clear(const Position& position, int slices);

  bool done() const { return !perfect_clear_.empty() || (!solver_ && planner_.done()); }
  void think();
  Thinker& finish();

  const Move& best() const { return perfect_clear_.empty() ? planner_.best() : perfect_clear_[0]; }
  const std::vector<Move>& perfect_clear() const { return perfect_clear_; }  // if that is the plan

 private:
  Planner planner_;
  std::optional<Solver> solver_;
  int patience_ = 0;
  std::vector<Move> perfect_clear_;
};

}  // namespace blocks
