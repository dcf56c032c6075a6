// The part of Game that follows an imported game. Its steps take the place of gravity, the
// randomiser and the opponent, while lines, spins, finesse and events work as in any other game.
#include <algorithm>

#include "game/game.hpp"

namespace blocks {

bool Game::follow(const ImportedStep& step) {
  // The queue and the garbage are given just before they are needed, so these limits are generous.
  constexpr std::size_t kMaxQueue = 20;
  constexpr std::size_t kMaxHoles = 40;
  if (!imported_ || over()) return false;
  const int value = step.values[0];
  switch (step.kind) {
    case ImportedStep::Kind::Deal:
      if (imported_->queue.size() == kMaxQueue) return false;
      imported_->queue.push_back(static_cast<Shape>(value));
      show_imported_queue();
      break;
    case ImportedStep::Kind::Rise:
      if (imported_->holes.size() == kMaxHoles || value >= engine_.rules().width) return false;
      imported_->holes.push_back(value);
      break;
    case ImportedStep::Kind::Start:
      if (imported_->started) return false;
      imported_->started = true;
      exchange_garbage({});
      spawn_next_piece();
      break;
    case ImportedStep::Kind::Move: return move_imported_piece(step);
    case ImportedStep::Kind::Lock: return lock_imported_piece(step);
    case ImportedStep::Kind::Incoming: set_incoming_rows(value); break;
    case ImportedStep::Kind::End: end(static_cast<Ending>(value)); break;
  }
  return true;
}

// A key is counted for finesse, but only hold has an effect.
bool Game::apply_imported_key(Action action) {
  if (!engine_.in_play() || (action == Action::Hold && !engine_.can_hold())) return false;
  hash_input(action, Stroke::Press);
  stats_.keys += finesse_.count_input(engine_, action, Stroke::Press);
  if (action == Action::HardDrop) imported_->hard_drop_from_row = engine_.piece().y;
  if (action == Action::Hold) {
    const bool takes_from_queue = !engine_.held();
    engine_.apply(action);
    if (takes_from_queue) take_imported_piece();
    on_spawn();
  }
  return true;
}

bool Game::move_imported_piece(const ImportedStep& step) {
  const Piece piece{engine_.piece().shape, step.values[0], step.values[1], step.values[2]};
  if (!engine_.in_play() || !fits(engine_.rules(), engine_.board(), piece)) return false;
  engine_.set_piece(piece);
  return true;
}

bool Game::lock_imported_piece(const ImportedStep& step) {
  // The engine decides a spin from how the piece arrived. This table is indexed by Spin.
  constexpr std::array kArrivals = {Arrival::Moved, Arrival::Turned, Arrival::LastKick};
  const auto [spin, attack, sent, score] = step.values;
  if (!engine_.in_play() || sent > attack) return false;
  Piece piece = engine_.piece();
  piece.arrival = kArrivals[spin];
  engine_.set_piece(piece);
  imported_->attack = attack;
  imported_->sent = sent;

  std::optional<int> hard_drop_rows;
  if (imported_->hard_drop_from_row)
    hard_drop_rows = std::max(piece.y - *imported_->hard_drop_from_row, 0);
  imported_->hard_drop_from_row.reset();
  Outcome outcome = engine_.lock();
  // The engine cannot see a spin whose corners are in the hidden rows.
  outcome.placed.clear.spin = static_cast<Spin>(spin);
  engine_.set_score(score);
  on_lock(outcome, hard_drop_rows);
  return true;
}

void Game::exchange_imported_garbage() {
  stats_.cancelled += imported_->attack - imported_->sent;
  if (imported_->sent > 0) events_.add(time_, GarbageSent{imported_->sent});
  for (const int hole : imported_->holes) {
    raise_garbage(hole);
    if (mode_->garbage == Garbage::Dig) dig_rows_in_well_ = std::min(dig_rows_in_well_ + 1, kRows);
  }
  imported_->holes.clear();
}

// Only the number of these rows is used, since Rise steps say when and where garbage enters.
void Game::set_incoming_rows(int rows) {
  if (rows > incoming_.rows()) {
    receive_garbage(rows - incoming_.rows());
  } else {
    incoming_.cancel(incoming_.rows() - rows);
  }
}

void Game::show_imported_queue() {
  const std::vector<Shape>& queue = imported_->queue;
  for (int i = 0; i < Engine::kMaxPreviews && i < std::ssize(queue); ++i)
    engine_.set_preview(i, queue[i]);
}

// The engine has just taken the first piece of the queue.
void Game::take_imported_piece() {
  if (!imported_->queue.empty()) imported_->queue.erase(imported_->queue.begin());
  show_imported_queue();
}

}  // namespace blocks
