#include "screens/advisor.hpp"

#include "coach/hint.hpp"
#include "view/wording.hpp"

namespace blocks {

void Advisor::request_hint(const Game& game, ActionSet unbound,
                           std::vector<Shape> upcoming_pieces) {
  constexpr int kMaxSolverSlices = 3000;
  if (search_) return;
  unbound_ = unbound;
  rules_ = std::make_shared<Rules>(game.engine().rules());
  if (unbound.has(Action::HalfTurn)) rules_->half_turn = false;
  if (unbound.has(Action::Hold)) rules_->hold = false;
  position_ = position_for_hint(game);
  position_.rules = rules_.get();
  position_.can_hold = position_.can_hold && rules_->hold;
  position_.strategy = infer_strategy(position_);
  search_.emplace(position_, kFullSearch);

  if (upcoming_pieces.empty()) return;
  Position with_longer_queue = position_;
  with_longer_queue.previews = std::move(upcoming_pieces);
  search_->look_for_perfect_clear(with_longer_queue, kMaxSolverSlices);
}

void Advisor::on_action(Action action) {
  // A hold changes the falling piece, so a hint stays valid only if it asked for that hold.
  if (action == Action::Hold) {
    search_.reset();
    if (hint_ && hint_->hold) {
      hint_->hold = false;
    } else {
      hint_.reset();
    }
  }
  hint_keys_outdated_ = hint_.has_value();
}

void Advisor::on_lock(const Locked& lock) {
  constexpr int kPiecesToShowFault = 3;
  search_.reset();
  hint_.reset();
  hint_keys_outdated_ = false;
  outline_fault_ = false;
  if (lock.fault) {
    fault_ = lock.fault;
    fault_piece_ = lock.piece;
    pieces_since_fault_ = 0;
  } else if (++pieces_since_fault_ >= kPiecesToShowFault) {
    fault_.reset();
  }
}

// Under rules with buttons, any frame can move the piece or put the hint out of reach.
bool Advisor::busy(const Game& game) const {
  const bool frame_has_passed = game.last_change_time() != hint_keys_time_;
  return search_ || hint_keys_outdated_ || (hint_ && game.nes() != nullptr && frame_has_passed);
}

void Advisor::think(const Game& game) {
  if (search_) {
    search_->think();
    if (!search_->done()) return;
    hint_ = search_->best();
    const std::size_t moves_to_clear = search_->perfect_clear().size();
    hint_reason_ = moves_to_clear > 0 ? "perfect clear in " + std::to_string(moves_to_clear)
                                      : describe_move(position_, *hint_);
    search_.reset();
  }
  if (hint_) hint_keys_ = keys_for_hint(game, *hint_, unbound_);
  hint_keys_time_ = game.last_change_time();
  hint_keys_outdated_ = false;
}

std::optional<Piece> Advisor::piece_to_outline() const {
  if (hint_) return hint_->placement.piece;
  if (outline_fault_) return fault_piece_;
  return std::nullopt;
}

TextRows Advisor::notation_notes(const Bindings& bindings) const {
  const Keys no_keys;
  const Keys& hint_keys = hint_keys_ ? *hint_keys_ : no_keys;
  const Keys& fault_keys = fault_ ? fault_->shortest_keys : no_keys;
  for (const Action action : hint_ ? hint_keys : fault_keys) {
    if (action == Action::LeftWall || action == Action::RightWall)
      return {{keys_text({action}, bindings) + " means to the wall", Tone::Dim}};
  }
  return {};
}

TextRows Advisor::notes(const Bindings& bindings, bool finesse_tips) const {
  if (hint_) {
    return {{hint_->hold ? "HINT: hold first" : "HINT", Tone::Accent},
            {hint_keys_ ? keys_text(*hint_keys_, bindings, *rules_) : "out of reach now"},
            {hint_reason_, Tone::Dim}};
  }
  if (!fault_ || (!finesse_tips && !outline_fault_)) return {};
  Keys keys = fault_->shortest_keys;
  keys.push_back(Action::HardDrop);
  return {{"Finesse fault", Tone::Dim},
          {"try " + keys_text(keys, bindings)},
          {count_with_noun(fault_->extra_keys(), "extra key"), Tone::Dim}};
}

}  // namespace blocks
