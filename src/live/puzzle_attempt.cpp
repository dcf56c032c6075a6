#include "live/puzzle_attempt.hpp"

namespace blocks {
namespace {

Setup setup_for(const Puzzle& puzzle) {
  Setup setup =
      make_setup({{"mode", "zen"}, {"rules", std::string(puzzle.rules->name)}, {"gravity", "off"}});
  setup.start = puzzle.start;
  return setup;
}

}  // namespace

PuzzleAttempt::PuzzleAttempt(const Puzzle& puzzle, std::unique_ptr<Player> player,
                             MatchObserver& observer)
    : puzzle_(puzzle), observer_(observer), live_(setup_for(puzzle)), judge_(puzzle) {
  live_.set_player(0, std::move(player));
  live_.set_observer(this);
  think();
}

void PuzzleAttempt::handle_key(const Keystroke& key) {
  const bool forbidden_hold = key.action() == Action::Hold && !judge_.state().can_hold(puzzle_);
  if (!undecided() || forbidden_hold) return;
  if (!live_.running()) live_.start(key.time);
  live_.handle_key(key);
  // When the queue runs out, the puzzle's last piece is in hold, so it is swapped in automatically.
  if (undecided() && judge_.state().piece_queue.queue.empty())
    live_.press(0, Action::Hold, Stroke::Press);
}

void PuzzleAttempt::undo() {
  live_.undo();
  judge_.undo();
  if (!locked_pieces_.empty()) locked_pieces_.pop_back();
  think();
}

bool PuzzleAttempt::think() {
  judge_.think();
  return judge_.searching();
}

void PuzzleAttempt::update(Micros now, bool keys_down) {
  constexpr Ms kLongestEffect = 2000;
  if (keys_down && undecided() && !live_.running()) live_.start(now);
  live_.update(now);
  const Game& game = live_.match().game();
  const bool effects_over = game.time() - game.events().latest<Locked>().time > kLongestEffect;
  const bool keys_may_repeat = keys_down && undecided();
  const bool tap_waiting = game.nes() != nullptr && game.nes()->pad().has_backlog();
  if (effects_over && !keys_may_repeat && !tap_waiting && live_.running()) live_.stop();
}

void PuzzleAttempt::on_action(int side, Action action) {
  if (!undecided()) return;
  // A hold is reported to the judge only once, when the engine has used the hold and the judge has
  // not.
  const bool engine_used_hold = puzzle_.rules->hold && !engine().can_hold();
  if (action == Action::Hold && engine_used_hold && !judge_.state().hold_used) {
    judge_.on_hold();
    think();
  }
  observer_.on_action(side, action);
}

void PuzzleAttempt::on_event(int side, const Event& event) {
  const auto* lock = event.as<Locked>();
  if (lock != nullptr && undecided()) {
    locked_pieces_.push_back(lock->piece);
    judge_.on_lock({lock->piece, lock->placed.clear.spin}, lock->fault);
    think();
  }
  observer_.on_event(side, event);
}

}  // namespace blocks
