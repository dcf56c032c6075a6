#include "search/key_scheduler.hpp"

namespace blocks {
namespace {

// Lets the piece fall in a copy of the game, and returns the last time before the piece locks or
// falls to a row where `is_acceptable(engine)` is false. The result is at most `deadline`.
template <typename Predicate>
Ms last_safe_time(Game game, Ms deadline, Predicate is_acceptable) {
  const Engine& engine = game.engine();
  const int pieces_before = engine.pieces();
  while (game.next_frame_time() <= deadline && !game.over()) {
    const int y_before = engine.piece().y;
    game.advance_to(game.next_frame_time());
    const bool locked = engine.pieces() != pieces_before;
    const bool fell = engine.piece().y != y_before;
    if (locked || (fell && !is_acceptable(engine))) return game.time() - 1;
  }
  return deadline;
}

}  // namespace

std::optional<Keys> keys_for(const Engine& engine, const Move& move, ActionSet unbound) {
  Engine start = engine;
  const bool buttons = start.rules().game->buttons;
  if (buttons) {
    if (!start.in_play()) start.spawn();
    unbound.add(Action::LeftWall);
    unbound.add(Action::RightWall);
  }
  if (move.hold) start.apply(Action::Hold);
  if (!start.in_play() || start.piece().shape != move.placement.piece.shape) return std::nullopt;
  auto keys = find_path(start.rules(), start.board(), start.piece(), start.gravity(),
                        move.placement, unbound);
  if (keys && move.hold) keys->insert(keys->begin(), Action::Hold);
  if (keys && buttons) keys->back() = Action::Floor;
  return keys;
}

Ms time_until_fall(const Game& game, Ms max_wait) {
  const auto reject_any_fall = [](const Engine&) { return false; };
  return last_safe_time(game, game.time() + max_wait, reject_any_fall) - game.time();
}

Ms KeyScheduler::time_until_next_key(const Game& game) const {
  const auto move_still_works = [&](const Engine& engine) { return keys_complete_move(engine); };
  Ms key_time = last_safe_time(game, next_key_time_, move_still_works);

  // When pieces fall in every frame, the hard drop is moved back to just after a frame. That gives
  // the bot the most time to plan the next piece before it falls.
  const bool is_hard_drop = remaining_keys_.size() == 1;
  if (is_hard_drop && game.engine().period() <= kUnitsPerFrame)
    key_time = game.frame_time(game.last_frame_at(key_time));
  return std::max(key_time - game.time(), 0);
}

Action KeyScheduler::pop_key() {
  const Action key = remaining_keys_.front();
  remaining_keys_.erase(remaining_keys_.begin());
  next_key_time_ += key_interval_;
  return key;
}

// Returns whether pressing all the remaining keys at once would make the planned move.
bool KeyScheduler::keys_complete_move(Engine engine) const {
  Outcome outcome;
  for (const Action key : remaining_keys_) outcome = engine.apply(key);
  const Rules& rules = engine.rules();
  return outcome.locked && outcome.placed.clear.spin == move_.placement.spin &&
         cells(rules, outcome.piece) == cells(rules, move_.placement.piece);
}

}  // namespace blocks
