#include "screens/advisor.hpp"

#include <utility>

#include "coach/hint.hpp"
#include "coach/moves.hpp"
#include "view/wording.hpp"

namespace blocks {

void Advisor::ask(const Game& game, ActionSet lacking, std::vector<Shape> to_come) {
  constexpr int kMostSlices = 3000;
  if (planner_) return;
  lacking_ = lacking;
  rules_ = std::make_shared<Rules>(game.engine().rules());
  rules_->half_turn = rules_->half_turn && !lacking.has(Action::HalfTurn);
  rules_->hold = rules_->hold && !lacking.has(Action::Hold);
  Position position = position_of(game);
  position.rules = rules_.get();
  position.can_hold = position.can_hold && rules_->hold;
  position.aim = aim_that_follows(position);
  position_ = position;
  planner_.emplace(position, kFullEffort);
  solver_.reset();
  if (to_come.empty() || position.gravity == Gravity::Instant) return;
  position.previews = std::move(to_come);
  solver_.emplace(*rules_);
  solver_->start(position, solver_->heights_for(position));
  patience_ = kMostSlices;
}

void Advisor::solve(Solver& solver) {
  solver.think();
  if (solver.solved()) {
    const std::vector<Move> moves = solver.moves();
    move_ = moves.front();
    reason_ = "perfect clear in " + std::to_string(moves.size());
    planner_.reset();
    keys_stale_ = true;
  }
  if (solver.done() || --patience_ == 0) solver_.reset();
}

void Advisor::moved(Action action) {
  if (action == Action::Hold) {
    planner_.reset();
    if (move_ && !std::exchange(move_->hold, false)) move_.reset();
  }
  keys_stale_ = move_.has_value();
}

void Advisor::locked(const Locked& lock) {
  constexpr int kPiecesOnShow = 3;
  planner_.reset();
  move_.reset();
  marked_ = false;
  keys_stale_ = false;
  if (lock.fault) {
    faulty_ = lock.piece;
    fault_ = lock.fault;
    pieces_since_fault_ = 0;
  } else if (++pieces_since_fault_ >= kPiecesOnShow) {
    fault_.reset();
  }
}

bool Advisor::think(const Game& game) {
  if (!busy()) return false;
  if (planner_ && solver_) {
    solve(*solver_);
    return true;
  }
  if (planner_) {
    planner_->think();
    if (!planner_->done()) return true;
    move_ = planner_->best();
    reason_ = reason_for(position_, *move_);
    planner_.reset();
  }
  if (move_) keys_ = keys_for(game.engine(), *move_, lacking_);
  keys_stale_ = false;
  return true;
}

std::optional<Piece> Advisor::hint() const {
  if (move_) return move_->placement.piece;
  return marked_ ? std::optional(faulty_) : std::nullopt;
}

TextRows Advisor::notes(const Bindings& bindings) const {
  if (move_) {
    return {{move_->hold ? "HINT: hold first" : "HINT", Tone::Accent},
            {keys_ ? keys_text(*keys_, bindings) : "out of reach now"},
            {reason_, Tone::Dim}};
  }
  if (!fault_) return {};
  Keys keys = fault_->shorter;
  const int extra = fault_->used - static_cast<int>(keys.size());
  keys.push_back(Action::HardDrop);
  return {
      {std::to_string(extra) + (extra == 1 ? " extra key" : " extra keys") + "; try", Tone::Dim},
      {keys_text(keys, bindings)}};
}

}  // namespace blocks
