#include "game/game.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace blocks {
namespace {

std::uint64_t round_seed(std::uint64_t seed, int round) {
  return round == 0 ? seed : Random(seed + round).next();
}

}  // namespace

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

Game::Game(const Setup& setup, int round)
    : mode_(setup.mode),
      goal_(setup.lines),
      engine_(*setup.rules, {round_seed(setup.seed, round), setup.level, mode_->level_fixed,
                             setup.board, setup.queue}),
      finesse_(*setup.rules),
      holes_(~round_seed(setup.seed, round)) {
  exchange_garbage({});
  next_piece();
}

Ms Game::frame_time(int frame) {
  const std::int64_t units = std::int64_t{frame} * kUnitsPerFrame;
  return static_cast<Ms>((units + kUnitsPerMs - 1) / kUnitsPerMs);
}

Ms Game::last_change() const { return std::max(frame_time(frames_), last_lock_.time); }

void Game::advance_to(Ms time) {
  const Ms limit = mode_->time_limit > 0 ? mode_->time_limit : kLongestGame;
  time = std::min(time, limit);
  while (!over() && next_frame() <= time) {
    time_ = next_frame();
    ++frames_;
    if (const Outcome outcome = engine_.tick(); outcome.locked) note_lock(outcome);
  }
  if (over()) return;
  time_ = std::max(time_, time);
  if (time_ == limit) ending_ = Ending::TimeUp;
}

bool Game::apply(Action action, Stroke stroke) {
  if (over()) return false;
  const Outcome outcome = engine_.apply(action);
  if (!outcome.moved && stroke != Stroke::Press) return false;  // a wasted press is still a key
  mix((std::int64_t{time_} * kActions + static_cast<int>(action)) * 3 + static_cast<int>(stroke));
  stats_.keys += finesse_.count(engine_, action, stroke);
  if (outcome.locked) {
    note_lock(outcome);
  } else if (action == Action::Hold && outcome.moved) {
    finesse_.begin(engine_);
    if (!engine_.in_play()) ending_ = Ending::ToppedOut;
  }
  return true;
}

void Game::receive(int rows) {
  if (rows > 0) incoming_.add(rows, holes_.below(engine_.rules().width), time_);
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

void Game::note_lock(const Outcome& outcome) {
  const Clear& clear = outcome.placed.clear;
  for (const Point& p : cells(engine_.rules(), outcome.piece)) mix(p.y * kColumns + p.x);
  mix(time_);
  mix(engine_.score());

  last_lock_ = {time_, outcome, 0, finesse_.judge(outcome.piece)};
  if (last_lock_.fault) {
    last_fault_ = last_lock_.fault;
    ++stats_.faults;
  }
  ++stats_.clears[clear.lines];
  if (clear.lines > 0 && clear.spin != Spin::None) ++stats_.spins;
  if (clear.perfect) ++stats_.perfects;
  stats_.best_combo = std::max(stats_.best_combo, clear.combo);
  stats_.attack += attack_of(clear);
  if (clear.lines > 0 || clear.spin != Spin::None) last_clear_ = last_lock_;

  const int dug = std::popcount(outcome.placed.rows >> (kRows - dig_rows_));
  dug_ += dug;
  dig_rows_ -= dug;
  if ((mode_->garbage == Garbage::Dig ? dug : clear.lines) > 0) progress_time_ = time_;
  exchange_garbage(clear);
  next_piece();
}

// All garbage moves here, in the gap between a lock and the next piece.
void Game::exchange_garbage(const Clear& clear) {
  const bool cleared = clear.lines > 0;
  const auto fresh_hole = [this] {  // never under the last one
    const int width = engine_.rules().width;
    return last_hole_ < 0 ? holes_.below(width)
                          : (last_hole_ + 1 + holes_.below(width - 1)) % width;
  };
  switch (mode_->garbage) {
    case Garbage::None: break;
    case Garbage::Dig:
      for (; dig_rows_ < std::min(kMostDigRows, goal_ - dug_); ++dig_rows_) raise(fresh_hole());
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
      if (cleared) break;  // a combo holds the rest back
      for (const int hole : incoming_.take_ripe(time_)) raise(hole);
      break;
    }
  }
}

void Game::raise(int hole) {
  engine_.raise_garbage(hole);
  last_hole_ = hole;
  ++last_lock_.raised;
}

void Game::next_piece() {
  if (goal_ > 0 && progress() >= goal_) {
    ending_ = Ending::Goal;
    return;
  }
  engine_.spawn();
  finesse_.begin(engine_);
  if (!engine_.in_play()) ending_ = Ending::ToppedOut;
}

}  // namespace blocks
