#include "search/move_search.hpp"

namespace blocks {

void Thinker::look_for_perfect_clear(const Position& position, int slices) {
  const int height = height_of(position.stack.grid, position.rules->width);
  if (position.gravity == Gravity::Instant || height > Solver::kMostRows) return;
  solver_.emplace(*position.rules);
  solver_->start(position, solver_->heights_for(position));
  patience_ = slices;
}

void Thinker::think() {
  if (!solver_) return planner_.think();
  solver_->think();
  if (solver_->solved()) perfect_clear_ = solver_->moves();
  if (solver_->done() || --patience_ == 0) solver_.reset();
}

Thinker& Thinker::finish() {
  while (!done()) think();
  return *this;
}

}  // namespace blocks
