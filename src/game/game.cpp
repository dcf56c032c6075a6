#include "game/game.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace blocks {
namespace {

// The hash in every recorded replay depends on these numbers, so they must stay the same even if
// Action or Stroke gains a value.
constexpr int kHashedActions = 11;
constexpr int kHashedStrokes = 3;

constexpr std::int64_t kMsIn10000Seconds = 10'000'000;

}  // namespace

std::uint64_t round_seed(std::uint64_t seed, int round) {
  return round == 0 ? seed : Random(seed + round).next();
}

Stats& Stats::operator+=(const Stats& round) {
  time += round.time;
  score += round.score;
  pieces += round.pieces;
  lines += round.lines;
  keys += round.keys;
  finesse_faults += round.finesse_faults;
  attack += round.attack;
  cancelled += round.cancelled;
  for (std::size_t i = 0; i < clears.size(); ++i) clears[i] += round.clears[i];
  spins += round.spins;
  perfect_clears += round.perfect_clears;
  best_combo = std::max(best_combo, round.best_combo);
  for (std::size_t i = 0; i < dealt.size(); ++i) dealt[i] += round.dealt[i];
  drought = round.drought;
  longest_drought = std::max(longest_drought, round.longest_drought);
  return *this;
}

Game::Game(const Setup& setup, int round, int handicap, Finesse finesse)
    : mode_(setup.mode),
      goal_(setup.lines),
      gravity_(setup.gravity && !setup.source),
      engine_(*setup.rules, {.seed = round_seed(setup.seed, round),
                             .level = setup.level,
                             .level_fixed = mode_->level_fixed || setup.source,
                             .board = setup.start.board,
                             .queue = setup.start.queue,
                             .held = setup.start.held,
                             .chain = setup.start.chain}),
      finesse_(std::move(finesse)),
      hole_random_(~round_seed(setup.seed, round)) {
  if (setup.source) {
    imported_ = Imported{};
    return;
  }
  // The seed stands in for how long the NES has been switched on.
  if (game_rules().buttons) nes_.emplace(static_cast<int>(setup.seed % 4), gravity_);
  for (int row = 0; row < handicap; ++row) raise_garbage(pick_new_hole());
  exchange_garbage({});
  spawn_next_piece();
}

Ms Game::frame_time(int frame) const {
  const int rate = game_rules().frames_in_10000_seconds;
  return static_cast<Ms>((frame * kMsIn10000Seconds + rate - 1) / rate);
}

int Game::last_frame_at(Ms time) const {
  return static_cast<int>(std::int64_t{time} * game_rules().frames_in_10000_seconds /
                          kMsIn10000Seconds);
}

Ms Game::last_change_time() const {
  return std::max(frame_time(frames_), events_.latest<Locked>().time);
}

void Game::advance_to(Ms time) {
  const Ms limit = mode_->time_limit > 0 && !imported_ ? mode_->time_limit : kMaxGameTime;
  time = std::min(time, limit);
  while (!over() && next_frame_time() <= time) {
    time_ = next_frame_time();
    ++frames_;
    run_frame();
  }
  if (over()) return;
  time_ = std::max(time_, time);
  if (time_ == limit) end(Ending::TimeUp);
}

void Game::run_frame() {
  if (nes_) {
    const Outcome outcome = nes_->step(engine_);
    if (outcome.locked) on_lock(outcome);
    if (!engine_.in_play() && nes_->frames_to_spawn() == 0) spawn_next_piece();
    return;
  }
  if (!gravity_) return;
  if (const auto period_at = game_rules().period_at) {
    const int level_period = fall_period(engine_.rules(), engine_.level());
    engine_.set_period(std::min(level_period, period_at(margin_clock())));
  }
  if (const Outcome outcome = engine_.tick(); outcome.locked) on_lock(outcome);
}

// Some rules speed a round up as it goes on, which is called margin time. It runs only in versus.
Ms Game::margin_clock() const { return mode_->versus() ? time_ : 0; }

bool Game::apply(Action action, Stroke stroke) {
  if (over()) return false;
  if (imported_) return stroke == Stroke::Press && apply_imported_key(action);
  if (nes_) return apply_button(action, stroke);
  if (stroke == Stroke::ButtonDown || stroke == Stroke::ButtonUp) return false;
  const int y_before = engine_.piece().y;
  const Outcome outcome = engine_.apply(action);
  // A key press that moves nothing still counts as a key, but an auto-repeat does not.
  if (!outcome.moved && stroke != Stroke::Press) return false;
  hash_input(action, stroke);
  stats_.keys += finesse_.count_input(engine_, action, stroke);
  if (outcome.locked) {
    on_lock(outcome, outcome.piece.y - y_before);
  } else if (action == Action::Hold && outcome.moved) {
    on_spawn();
  }
  return true;
}

bool Game::apply_button(Action button, Stroke stroke) {
  GamePad& pad = nes_->pad();
  if (!pad.apply(button, stroke)) return false;
  // A button that is down when the round starts has been held through the countdown.
  if (time_ == 0 && stroke == Stroke::ButtonDown) pad.skip_backlog();
  hash_input(button, stroke);
  if (stroke != Stroke::ButtonUp) ++stats_.keys;
  return true;
}

void Game::receive_garbage(int rows) {
  if (rows == 0) return;
  incoming_.add(rows, hole_random_.below(engine_.rules().width),
                time_ + game_rules().garbage_delay);
  events_.add(time_, GarbageReceived{rows});
}

std::vector<int> Game::take_attacks() { return std::exchange(outgoing_attacks_, {}); }

TopOut Game::top_out() const {
  if (ending_ != Ending::ToppedOut || engine_.top_out() != TopOut::None) return engine_.top_out();
  return hidden_rows_.count() > HiddenRows::kMaxRows ? TopOut::Buried : TopOut::BlockOut;
}

Stats Game::stats() const {
  Stats stats = stats_;
  stats.time = time_;
  stats.score = engine_.score();
  stats.pieces = engine_.pieces();
  stats.lines = engine_.lines();
  return stats;
}

int Game::stack_height() const {
  if (hidden_rows_.count() > 0) return kRows + hidden_rows_.count();
  int height = kRows;
  while (height > 0 && engine_.board()[kRows - height] == Board::value_type{}) --height;
  return height;
}

int Game::rise_percent() const {
  const Ms waited = std::min(time_ - rise_timer_start_, rise_interval());
  return waited * 100 / rise_interval();
}

Ms Game::rise_interval() const {
  constexpr Ms kAtFirstLevel = 12'000;
  constexpr Ms kDecreasePerLevel = 600;
  constexpr Ms kMinInterval = 3000;
  const int levels_gained = engine_.level() - engine_.rules().first_level;
  return std::max(kAtFirstLevel - kDecreasePerLevel * levels_gained, kMinInterval);
}

void Game::hash_input(Action action, Stroke stroke) {
  const std::int64_t timed_action = std::int64_t{time_} * kHashedActions + static_cast<int>(action);
  add_to_hash(timed_action * kHashedStrokes + static_cast<int>(stroke));
}

void Game::add_to_hash(std::int64_t value) { hash_ = Random(hash_ ^ value).next(); }

void Game::on_lock(const Outcome& outcome, std::optional<int> hard_drop_rows) {
  const Clear& clear = outcome.placed.clear;
  for (const Point& p : cells(engine_.rules(), outcome.piece)) add_to_hash(p.y * kColumns + p.x);
  add_to_hash(time_);
  add_to_hash(engine_.score());

  if (!engine_.rules().lock_out) hidden_rows_.on_lock(engine_, outcome);

  const std::optional<FinesseFault> fault = finesse_.judge(outcome.piece, clear.spin);
  events_.add(time_, Locked{outcome.piece, outcome.placed, hard_drop_rows, fault});
  if (clear.lines > 0 || clear.spin != Spin::None) add_clear_event(outcome);
  if (outcome.level_up) events_.add(time_, LevelReached{engine_.level()});

  if (fault) ++stats_.finesse_faults;
  keys_at_last_lock_ = stats_.keys;
  add_to_stats(clear);
  update_progress(outcome.placed);
  exchange_garbage(clear);
  spawn_next_piece();
}

// The engine has already removed the full rows, so they are rebuilt from the earlier board.
void Game::add_clear_event(const Outcome& outcome) {
  Board board = board_at_spawn_;
  for (const Point& p : cells(engine_.rules(), outcome.piece)) {
    if (p.y >= 0) board[p.y][p.x] = cell_of(outcome.piece.shape);
  }
  Cleared cleared{outcome.placed.clear, {}};
  int count = 0;
  for (int y = 0; y < kRows; ++y) {
    if ((outcome.placed.rows >> y & 1) == 0) continue;
    Cleared::Line& line = cleared.lines[count++];
    line.y = y;
    std::copy(board[y].begin(), board[y].end(), line.cells.begin());
  }
  events_.add(time_, cleared);
}

void Game::add_to_stats(const Clear& clear) {
  ++stats_.clears[clear.lines];
  if (clear.lines > 0 && clear.spin != Spin::None) ++stats_.spins;
  if (clear.perfect) ++stats_.perfect_clears;
  stats_.best_combo = std::max(stats_.best_combo, clear.combo);
  stats_.attack +=
      imported_ ? imported_->attack : attack_of(engine_.rules(), clear, margin_clock());
}

void Game::update_progress(const Placed& placed) {
  // Dig mode's garbage rows are the lowest rows of the board.
  const int dug = std::popcount(placed.rows >> (kRows - dig_rows_in_well_));
  dug_rows_ += dug;
  dig_rows_in_well_ -= dug;
  const int gained = mode_->garbage == Garbage::Dig ? dug : placed.clear.lines;
  if (gained > 0) last_progress_time_ = time_;
}

// Garbage is sent and raised here, between a lock and the next spawn.
void Game::exchange_garbage(const Clear& clear) {
  const int raised_before = total_rows_raised_;
  if (imported_) {
    exchange_imported_garbage();
  } else {
    exchange_own_garbage(clear);
  }
  const int raised = total_rows_raised_ - raised_before;
  if (raised > 0) events_.add(time_, GarbageRaised{raised});
}

void Game::exchange_own_garbage(const Clear& clear) {
  const bool cleared = clear.lines > 0;
  switch (mode_->garbage) {
    case Garbage::None:
      // Only the sandbox has incoming garbage here. It has no opponent, so attacks only cancel.
      stats_.cancelled += incoming_.cancel(attack_of(engine_.rules(), clear));
      if (!cleared) raise_ready_garbage();
      break;
    case Garbage::Dig:
      while (dig_rows_in_well_ < std::min(kMaxDigRows, goal_ - dug_rows_)) {
        raise_garbage(pick_new_hole());
        ++dig_rows_in_well_;
      }
      break;
    case Garbage::Rise: {
      const bool due = rise_percent() == 100;
      if (due) raise_garbage(pick_new_hole());
      if (due || cleared) rise_timer_start_ = time_;
      break;
    }
    case Garbage::Opponent:
      // Incoming garbage rises only at a lock that clears nothing, so a combo blocks it.
      if (cleared) {
        send_attacks(clear);
      } else {
        raise_ready_garbage();
      }
      break;
  }
}

void Game::raise_ready_garbage() {
  for (const int hole : incoming_.take_ready(time_, game_rules().garbage_cap)) raise_garbage(hole);
}

// An attack first cancels incoming garbage, and only the remainder goes to the opponent.
void Game::send_attacks(const Clear& clear) {
  const bool in_opener = engine_.pieces() <= game_rules().opener_pieces;
  const int sent_before = rows_sent_;
  for (const int attack : game_rules().attacks(clear, margin_clock())) {
    const bool cancels_double = in_opener && incoming_.rows() >= rows_sent_;
    const int cancelled = incoming_.cancel(attack);
    if (cancels_double) incoming_.cancel(attack);
    stats_.cancelled += cancelled;
    if (attack == cancelled) continue;
    outgoing_attacks_.push_back(attack - cancelled);
    rows_sent_ += attack - cancelled;
  }
  if (rows_sent_ > sent_before) events_.add(time_, GarbageSent{rows_sent_ - sent_before});
}

// Picks a random column other than that of the previous garbage row's hole.
int Game::pick_new_hole() {
  const int width = engine_.rules().width;
  if (!last_hole_) return hole_random_.below(width);
  return (*last_hole_ + 1 + hole_random_.below(width - 1)) % width;
}

void Game::raise_garbage(int hole) {
  if (!engine_.rules().lock_out) hidden_rows_.take_top_row(engine_);
  engine_.raise_garbage(hole);
  last_hole_ = hole;
  ++total_rows_raised_;
}

void Game::spawn_next_piece() {
  if (goal_ > 0 && progress() >= goal_) {
    end(Ending::Goal);
    return;
  }
  const bool topped_out = engine_.top_out() != TopOut::None;
  if (nes_ && nes_->frames_to_spawn() > 0 && !topped_out) return;
  engine_.spawn();
  if (!topped_out) count_dealt(engine_.piece().shape);
  if (imported_) take_imported_piece();
  on_spawn();
}

void Game::count_dealt(Shape shape) {
  ++stats_.dealt[static_cast<int>(shape)];
  stats_.drought = shape == Shape::I ? 0 : stats_.drought + 1;
  stats_.longest_drought = std::max(stats_.longest_drought, stats_.drought);
}

void Game::on_spawn() {
  board_at_spawn_ = engine_.board();
  finesse_.start_piece(engine_);
  if (!engine_.in_play() || blocked_by_hidden_rows()) end(Ending::ToppedOut);
}

// A piece that follows a clear is a clutch, and may spawn among the hidden cells.
bool Game::blocked_by_hidden_rows() const {
  if (hidden_rows_.count() > HiddenRows::kMaxRows) return true;
  const auto points = cells(engine_.rules(), engine_.piece());
  const auto is_filled = [&](Point p) { return hidden_rows_.filled(p); };
  return engine_.chain().clears == 0 && std::any_of(points.begin(), points.end(), is_filled);
}

void Game::end(Ending ending) {
  ending_ = ending;
  events_.add(time_, Ended{ending});
}

}  // namespace blocks
