#include "screens/advisor.hpp"

#include <utility>

#include "coach/hint.hpp"
#include "coach/moves.hpp"
#include "view/wording.hpp"

namespace blocks {

void Advisor::ask(const Game& game, ActionSet unbound, std::vector<Shape> to_come) {
  constexpr int kMaxSlices = 3000;
  if (search_) return;
  unbound_ = unbound;
  rules_ = std::make_shared<Rules>(game.engine().rules());
  rules_->half_turn = rules_->half_turn && !unbound.has(Action::HalfTurn);
  rules_->hold = rules_->hold && !unbound.has(Action::Hold);
  Position position = position_of(game);
  position.rules = rules_.get();
  position.can_hold = position.can_hold && rules_->hold;
  position.strategy = infer_strategy(position);
  position_ = position;
  search_.emplace(position, kFullSearch);
  if (to_come.empty()) return;
  position.previews = std::move(to_come);
  search_->look_for_perfect_clear(position, kMaxSlices);
}

void Advisor::moved(Action action) {
  if (action == Action::Hold) {
    search_.reset();
    if (move_ && !std::exchange(move_->hold, false)) move_.reset();
  }
  keys_stale_ = move_.has_value();
}

void Advisor::locked(const Locked& lock) {
  constexpr int kPiecesOnShow = 3;
  search_.reset();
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
  if (search_) {
    search_->think();
    if (!search_->done()) return true;
    const std::size_t moves = search_->perfect_clear().size();
    move_ = search_->best();
    reason_ =
        moves > 0 ? "perfect clear in " + std::to_string(moves) : describe_move(position_, *move_);
    search_.reset();
  }
  if (move_) keys_ = keys_for(game.engine(), *move_, unbound_);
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
  Keys keys = fault_->shortest_keys;
  const int extra = fault_->keys_used - static_cast<int>(keys.size());
  keys.push_back(Action::HardDrop);
  return {
      {std::to_string(extra) + (extra == 1 ? " extra key" : " extra keys") + "; try", Tone::Dim},
      {keys_text(keys, bindings)}};
}

}  // namespace blocks
