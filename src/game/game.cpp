#include "game/game.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace blocks {
namespace {

// Every replay's hash was made with this number. It must not follow kActions when that grows.
constexpr int kHashedActions = 11;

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
  faults += round.faults;
  attack += round.attack;
  cancelled += round.cancelled;
  for (std::size_t i = 0; i < clears.size(); ++i) clears[i] += round.clears[i];
  spins += round.spins;
  perfects += round.perfects;
  best_combo = std::max(best_combo, round.best_combo);
  return *this;
}

Game::Game(const Setup& setup, int round, int handicap, Finesse finesse)
    : mode_(setup.mode),
      goal_(setup.lines),
      gravity_(setup.gravity),
      engine_(*setup.rules, {.seed = round_seed(setup.seed, round),
                             .level = setup.level,
                             .level_fixed = mode_->level_fixed,
                             .board = setup.start.board,
                             .queue = setup.start.queue,
                             .held = setup.start.held,
                             .chain = setup.start.chain}),
      finesse_(std::move(finesse)),
      holes_(~round_seed(setup.seed, round)) {
  for (int row = 0; row < handicap; ++row) raise(fresh_hole());
  exchange_garbage({});
  next_piece();
}

Ms Game::frame_time(int frame) {
  const std::int64_t units = std::int64_t{frame} * kUnitsPerFrame;
  return static_cast<Ms>((units + kUnitsPerMs - 1) / kUnitsPerMs);
}

int Game::frames_in(Ms time) {
  return static_cast<int>(std::int64_t{time} * kUnitsPerMs / kUnitsPerFrame);
}

Ms Game::last_change() const {
  return std::max(frame_time(frames_), events_.latest<Locked>().time);
}

void Game::advance_to(Ms time) {
  const Ms limit = mode_->time_limit > 0 ? mode_->time_limit : kMaxGameTime;
  time = std::min(time, limit);
  while (!over() && next_frame() <= time) {
    time_ = next_frame();
    ++frames_;
    if (!gravity_) continue;
    if (const Outcome outcome = engine_.tick(); outcome.locked) note_lock(outcome);
  }
  if (over()) return;
  time_ = std::max(time_, time);
  if (time_ == limit) end(Ending::TimeUp);
}

bool Game::apply(Action action, Stroke stroke) {
  if (over()) return false;
  const int row = engine_.piece().y;
  const Outcome outcome = engine_.apply(action);
  if (!outcome.moved && stroke != Stroke::Press) return false;  // a wasted press is still a key
  mix((std::int64_t{time_} * kHashedActions + static_cast<int>(action)) * 3 +
      static_cast<int>(stroke));
  stats_.keys += finesse_.count(engine_, action, stroke);
  if (outcome.locked) {
    note_lock(outcome, outcome.piece.y - row);
  } else if (action == Action::Hold && outcome.moved) {
    piece_entered();
  }
  return true;
}

void Game::receive(int rows) {
  if (rows == 0) return;
  incoming_.add(rows, holes_.below(engine_.rules().width), time_);
  events_.add(time_, GarbageReceived{rows});
}

int Game::take_outgoing() { return std::exchange(outgoing_, 0); }

Stats Game::stats() const {
  Stats stats = stats_;
  stats.time = time_;
  stats.score = engine_.score();
  stats.pieces = engine_.pieces();
  stats.lines = engine_.lines();
  return stats;
}

int Game::rise_percent() const {
  return std::min(time_ - waiting_since_, rise_wait()) * 100 / rise_wait();
}

Ms Game::rise_wait() const {
  return std::max(12'000 - 600 * (engine_.level() - engine_.rules().first_level), 3000);
}

void Game::mix(std::int64_t value) { hash_ = Random(hash_ ^ value).next(); }

void Game::note_lock(const Outcome& outcome, std::optional<int> dropped) {
  const Clear& clear = outcome.placed.clear;
  for (const Point& p : cells(engine_.rules(), outcome.piece)) mix(p.y * kColumns + p.x);
  mix(time_);
  mix(engine_.score());

  const std::optional<FinesseFault> fault = finesse_.judge(outcome.piece, clear.spin);
  events_.add(time_, Locked{outcome.piece, outcome.placed, dropped, fault});
  if (clear.lines > 0 || clear.spin != Spin::None) report_clear(outcome);
  if (outcome.level_up) events_.add(time_, LevelReached{engine_.level()});

  if (fault) ++stats_.faults;
  keys_locked_ = stats_.keys;
  ++stats_.clears[clear.lines];
  if (clear.lines > 0 && clear.spin != Spin::None) ++stats_.spins;
  if (clear.perfect) ++stats_.perfects;
  stats_.best_combo = std::max(stats_.best_combo, clear.combo);
  stats_.attack += attack_of(clear);

  const int dug = std::popcount(outcome.placed.rows >> (kRows - dig_rows_));
  dug_ += dug;
  dig_rows_ -= dug;
  if ((mode_->garbage == Garbage::Dig ? dug : clear.lines) > 0) progress_time_ = time_;
  exchange_garbage(clear);
  next_piece();
}

void Game::report_clear(const Outcome& outcome) {
  for (const Point& p : cells(engine_.rules(), outcome.piece)) {
    if (p.y >= 0) before_[p.y][p.x] = cell_of(outcome.piece.shape);
  }
  Cleared cleared{outcome.placed.clear, {}};
  std::uint32_t rows = outcome.placed.rows;
  for (int i = 0; rows != 0; ++i, rows &= rows - 1) {
    Cleared::Line& line = cleared.lines[i];
    line.y = std::countr_zero(rows);
    std::copy(before_[line.y].begin(), before_[line.y].end(), line.cells.begin());
  }
  events_.add(time_, cleared);
}

// All garbage moves here, in the gap between a lock and the next piece.
void Game::exchange_garbage(const Clear& clear) {
  const bool cleared = clear.lines > 0;
  const int raised_before = raised_;
  switch (mode_->garbage) {
    case Garbage::None: break;
    case Garbage::Dig:
      for (; dig_rows_ < std::min(kMaxDigRows, goal_ - dug_); ++dig_rows_) raise(fresh_hole());
      break;
    case Garbage::Rise: {
      const bool due = rise_percent() == 100;
      if (due) raise(fresh_hole());
      if (due || cleared) waiting_since_ = time_;
      break;
    }
    case Garbage::Opponent: {
      const int attack = attack_of(clear);
      const int cancelled = incoming_.cancel(attack);
      stats_.cancelled += cancelled;
      outgoing_ += attack - cancelled;
      if (attack > cancelled) events_.add(time_, GarbageSent{attack - cancelled});
      if (cleared) break;  // a combo holds the rest back
      for (const int hole : incoming_.take_ready(time_)) raise(hole);
      break;
    }
  }
  if (raised_ > raised_before) events_.add(time_, GarbageRaised{raised_ - raised_before});
}

// Never under the last one.
int Game::fresh_hole() {
  const int width = engine_.rules().width;
  return last_hole_ < 0 ? holes_.below(width) : (last_hole_ + 1 + holes_.below(width - 1)) % width;
}

void Game::raise(int hole) {
  engine_.raise_garbage(hole);
  last_hole_ = hole;
  ++raised_;
}

void Game::next_piece() {
  if (goal_ > 0 && progress() >= goal_) return end(Ending::Goal);
  engine_.spawn();
  piece_entered();
}

void Game::piece_entered() {
  before_ = engine_.board();
  finesse_.begin(engine_);
  if (!engine_.in_play()) end(Ending::ToppedOut);
}

void Game::end(Ending ending) {
  ending_ = ending;
  events_.add(time_, Ended{ending});
}

}  // namespace blocks
