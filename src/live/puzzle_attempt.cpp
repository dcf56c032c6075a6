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
                             MatchObserver& spectator)
    : puzzle_(puzzle), observer_(spectator), live_(setup_for(puzzle)), judge_(puzzle) {
  live_.seat(0, std::move(player));
  live_.set_observer(this);
  think();
}

void PuzzleAttempt::key(const Keystroke& key) {
  const bool no_other = key.action() == Action::Hold && !judge_.state().may_hold(puzzle_);
  if (!open() || no_other) return;
  if (!live_.running()) live_.start(key.time);
  live_.key(key);
  if (!open()) return;
  if (judge_.state().piece_queue.queue.empty())
    live_.press(0, Action::Hold, Stroke::Press);  // the last is there
}

void PuzzleAttempt::undo() {
  live_.undo();
  judge_.undo();
  if (!played_.empty()) played_.pop_back();
  think();
}

bool PuzzleAttempt::think() {
  judge_.think();
  return judge_.busy();
}

void PuzzleAttempt::update(Micros now, bool keys_down) {
  constexpr Ms kLongestEffect = 2000;
  if (keys_down && open() && !live_.running()) live_.start(now);
  live_.update(now);
  const Game& game = live_.match().game();
  const bool at_rest = game.time() - game.events().latest<Locked>().time > kLongestEffect;
  if (at_rest && !(keys_down && open()) && live_.running()) live_.stop();
}

void PuzzleAttempt::on_action(int side, Action action) {
  if (!open()) return;
  if (action == Action::Hold && !engine().can_hold() && !judge_.state().hold_used &&
      puzzle_.rules->hold) {
    judge_.held();
    think();
  }
  observer_.on_action(side, action);
}

void PuzzleAttempt::on_event(int side, const Event& event) {
  if (const auto* lock = event.as<Locked>(); lock != nullptr && open()) {
    played_.push_back(lock->piece);
    judge_.locked({lock->piece, lock->placed.clear.spin}, lock->fault);
    think();
  }
  observer_.on_event(side, event);
}

}  // namespace blocks
