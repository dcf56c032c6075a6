// One player's game: an Engine, a mode and a millisecond clock.
//
// This is the one place where milliseconds become frames. Frame n is due at ceil(n * 1000 / 30) ms,
// and goes before any input of the same millisecond. A Game knows of an opponent only through
// receive() and take_outgoing().
#pragma once

#include "engine.hpp"
#include "game/attack.hpp"
#include "game/events.hpp"
#include "game/setup.hpp"

namespace blocks {

struct Stats {
  Ms time = 0;
  std::int64_t score = 0;
  int pieces = 0;
  int lines = 0;
  int keys = 0;
  int faults = 0;
  int attack = 0;               // rows earned, before any cancelling
  int cancelled = 0;            // those that went on incoming garbage
  std::array<int, 5> clears{};  // by lines
  int spins = 0;                // that cleared a line
  int perfects = 0;
  int best_combo = 0;

  Stats& operator+=(const Stats& round);
};

std::uint64_t round_seed(std::uint64_t seed, int round);

class Game {
 public:
  static constexpr int kMaxDigRows = 9;  // in the well at once

  explicit Game(const Setup& setup) : Game(setup, 0, 0, Finesse(*setup.rules)) {}
  Game(const Setup& setup, int round, int handicap, Finesse finesse);  // which is slow to make

  static Ms frame_time(int frame);
  static int frames_in(Ms time);

  void advance_to(Ms time);

  // False if the input left no trace, so that a replay can do without it.
  bool apply(Action action, Stroke stroke);

  void set_unbound(ActionSet unbound) { finesse_.set_unbound(unbound); }
  const Finesse& finesse() const { return finesse_; }

  void receive(int rows);
  int take_outgoing();

  const Engine& engine() const { return engine_; }
  const Mode& mode() const { return *mode_; }
  Ms time() const { return time_; }
  Ms next_frame() const { return frame_time(frames_ + 1); }
  Ms last_change() const;  // the latest frame or lock
  Ending ending() const { return ending_; }
  bool over() const { return ending_ != Ending::Playing; }
  Stats stats() const;
  int keys_at_last_lock() const { return keys_locked_; }

  int goal() const { return goal_; }
  int progress() const { return mode_->garbage == Garbage::Dig ? dug_ : engine_.lines(); }
  Ms progress_time() const { return progress_time_; }  // when it last grew
  const IncomingGarbage& incoming() const { return incoming_; }
  int rise_percent() const;  // how much of the wait for a rising row has gone

  const EventLog& events() const { return events_; }

  // A digest of every input and lock so far.
  std::uint64_t hash() const { return hash_; }

 private:
  void mix(std::int64_t value);
  void note_lock(const Outcome& outcome, std::optional<int> dropped = std::nullopt);
  void report_clear(const Outcome& outcome);
  void exchange_garbage(const Clear& clear);
  int fresh_hole();
  void raise(int hole);
  void end(Ending ending);
  void next_piece();
  void piece_entered();
  Ms rise_wait() const;

  const Mode* mode_;
  int goal_;
  bool gravity_;
  Engine engine_;
  Finesse finesse_;
  Board before_{};  // as the piece in play found it
  Ms time_ = 0;
  int frames_ = 0;
  Ending ending_ = Ending::Playing;
  Stats stats_;
  int keys_locked_ = 0;
  EventLog events_;
  std::uint64_t hash_ = 0;

  Random holes_;  // apart from the pieces' stream, so garbage never changes the pieces
  int last_hole_ = -1;
  int raised_ = 0;    // in all
  int dig_rows_ = 0;  // now in the well
  int dug_ = 0;
  Ms progress_time_ = 0;
  Ms waiting_since_ = 0;  // for a row to rise
  IncomingGarbage incoming_;
  int outgoing_ = 0;
};

}  // namespace blocks
