#include "search/key_scheduler.hpp"

#include "search/moves.hpp"

namespace blocks {
namespace {

// The last moment up to `until` before the piece locks, or falls to where `bearable` says no.
template <typename Bearable>
Ms last_moment(Game game, Ms until, Bearable bearable) {
  const int pieces = game.engine().pieces();
  while (game.next_frame() <= until && !game.over()) {
    const int row = game.engine().piece().y;
    game.advance_to(game.next_frame());
    const Engine& engine = game.engine();
    if (engine.pieces() != pieces || (engine.piece().y != row && !bearable(engine)))
      return game.time() - 1;
  }
  return until;
}

}  // namespace

std::optional<Keys> keys_for(const Engine& engine, const Move& move, ActionSet unbound) {
  Engine ready = engine;
  if (move.hold) ready.apply(Action::Hold);
  if (!ready.in_play() || ready.piece().shape != move.placement.piece.shape) return std::nullopt;
  auto keys = find_path(ready.rules(), ready.board(), ready.piece(), ready.gravity(),
                        move.placement, unbound);
  if (keys && move.hold) keys->insert(keys->begin(), Action::Hold);
  return keys;
}

Ms time_standing(const Game& game, Ms most) {
  return last_moment(game, game.time() + most, [](const Engine&) { return false; }) - game.time();
}

// Where pieces fall at every frame, a drop just after one leaves the most time to plan the next.
Ms KeyScheduler::wait(const Game& game) const {
  Ms until = last_moment(game, wanted_, [&](const Engine& later) { return would_make_it(later); });
  if (keys_.size() == 1 && game.engine().period() <= kUnitsPerFrame)
    until = Game::frame_time(Game::frames_in(until));
  return std::max(until - game.time(), 0);
}

Action KeyScheduler::take_key() {
  const Action key = keys_.front();
  keys_.erase(keys_.begin());
  wanted_ += between_keys_;
  return key;
}

bool KeyScheduler::would_make_it(Engine engine) const {
  Outcome outcome;
  for (const Action key : keys_) outcome = engine.apply(key);
  const Rules& rules = engine.rules();
  return outcome.locked && outcome.placed.clear.spin == move_.placement.spin &&
         cells(rules, outcome.piece) == cells(rules, move_.placement.piece);
}

}  // namespace blocks
