// A Game is one player's round: an Engine, a mode and a millisecond clock.
//
// This is the only place where milliseconds become frames. Frame n is due at ceil(n * 1000 /
// rate) ms, where the rate is 30 unless the rules set another, and runs before any input of the
// same millisecond. A Game deals with an opponent only through receive_garbage() and
// take_attacks().
#pragma once

#include "engine.hpp"
#include "game/attack.hpp"
#include "game/events.hpp"
#include "game/hidden_rows.hpp"
#include "game/imported_step.hpp"
#include "game/nes.hpp"
#include "game/setup.hpp"

namespace blocks {

// Stats are one player's totals for a round, or for several rounds added together.
struct Stats {
  Ms time = 0;
  std::int64_t score = 0;
  int pieces = 0;
  int lines = 0;
  int keys = 0;
  int finesse_faults = 0;
  // `attack` counts all garbage rows earned. `cancelled` of them were spent on incoming garbage.
  int attack = 0;
  int cancelled = 0;
  // clears[n] counts the locks that cleared n lines.
  std::array<int, 5> clears{};
  // Only spins that cleared a line are counted.
  int spins = 0;
  int perfect_clears = 0;
  int best_combo = 0;
  // These count the pieces that have spawned, by Shape.
  std::array<int, kShapes> dealt{};
  // A drought is the number of pieces that have spawned since the last I.
  int drought = 0;
  int longest_drought = 0;

  Stats& operator+=(const Stats& round);
};

// Derives a round's seed from the match's. Round 0 uses the match's seed itself.
std::uint64_t round_seed(std::uint64_t seed, int round);

class Game {
 public:
  // Dig mode has at most this many garbage rows in the well at once.
  static constexpr int kMaxDigRows = 9;

  explicit Game(const Setup& setup) : Game(setup, 0, 0, Finesse(*setup.rules)) {}

  // The game starts with `handicap` rows of garbage. The caller passes in the Finesse so that it
  // can be reused between rounds, since it is slow to construct.
  Game(const Setup& setup, int round, int handicap, Finesse finesse);

  // These convert between a frame's number and the time at which it is due.
  Ms frame_time(int frame) const;
  int last_frame_at(Ms time) const;

  // Runs every frame that is due up to and including `time`.
  void advance_to(Ms time);

  // Applies an input at the current time. Returns false if the input changed nothing, not even the
  // key count, so that a replay need not record it.
  bool apply(Action action, Stroke stroke);

  // Applies a step of an imported game. Returns false if the step is not possible now.
  bool follow(const ImportedStep& step);

  void set_unbound(ActionSet unbound) { finesse_.set_unbound(unbound); }
  const Finesse& finesse() const { return finesse_; }

  // Ends the game as lost, without a top-out.
  void leave() { end(Ending::Left); }

  void receive_garbage(int rows);
  // Returns the attacks sent since the last call, each as a number of rows.
  std::vector<int> take_attacks();

  const Engine& engine() const { return engine_; }
  // Returns null unless the rules have buttons. Only then is there a wait between two pieces.
  const NesConsole* nes() const { return nes_ ? &*nes_ : nullptr; }
  const HiddenRows& hidden_rows() const { return hidden_rows_; }
  // The height includes any hidden rows.
  int stack_height() const;
  const Mode& mode() const { return *mode_; }
  Ms time() const { return time_; }
  Ms next_frame_time() const { return frame_time(frames_ + 1); }
  Ending ending() const { return ending_; }
  bool over() const { return ending_ != Ending::Playing; }
  TopOut top_out() const;
  Stats stats() const;
  int keys_at_last_lock() const { return keys_at_last_lock_; }
  const IncomingGarbage& incoming() const { return incoming_; }
  const EventLog& events() const { return events_; }

  // Returns the time of the latest frame or lock, whichever came last.
  Ms last_change_time() const;

  // The goal is a number of lines, or 0 for none. In dig mode only garbage lines are progress.
  int goal() const { return goal_; }
  int progress() const { return mode_->garbage == Garbage::Dig ? dug_rows_ : engine_.lines(); }
  Ms last_progress_time() const { return last_progress_time_; }

  // In rise mode, returns how much of the wait for the next garbage row has passed.
  int rise_percent() const;

  // Returns a hash of every input and lock so far. Replays are verified against it.
  std::uint64_t hash() const { return hash_; }

 private:
  // This is what the steps of an imported game have said, and the game has yet to act on.
  struct Imported {
    std::vector<Shape> queue;
    std::vector<int> holes;
    bool started = false;
    std::optional<int> hard_drop_from_row;
    int attack = 0;
    int sent = 0;
  };

  // These are in imported_game.cpp.
  bool apply_imported_key(Action action);
  bool move_imported_piece(const ImportedStep& step);
  bool lock_imported_piece(const ImportedStep& step);
  void exchange_imported_garbage();
  void set_incoming_rows(int rows);
  void show_imported_queue();
  void take_imported_piece();

  const GameRules& game_rules() const { return *engine_.rules().game; }
  Ms margin_clock() const;
  void run_frame();
  bool apply_button(Action button, Stroke stroke);
  void hash_input(Action action, Stroke stroke);
  void add_to_hash(std::int64_t value);
  void on_lock(const Outcome& outcome, std::optional<int> hard_drop_rows = std::nullopt);
  void add_clear_event(const Outcome& outcome);
  void add_to_stats(const Clear& clear);
  void update_progress(const Placed& placed);
  void exchange_garbage(const Clear& clear);
  void exchange_own_garbage(const Clear& clear);
  void raise_ready_garbage();
  void send_attacks(const Clear& clear);
  int pick_new_hole();
  void raise_garbage(int hole);
  void spawn_next_piece();
  void count_dealt(Shape shape);
  void on_spawn();
  bool blocked_by_hidden_rows() const;
  void end(Ending ending);
  Ms rise_interval() const;

  const Mode* mode_;
  int goal_;
  bool gravity_;
  Engine engine_;
  std::optional<NesConsole> nes_;
  std::optional<Imported> imported_;
  HiddenRows hidden_rows_;
  Finesse finesse_;
  Board board_at_spawn_{};
  Ms time_ = 0;
  int frames_ = 0;
  Ending ending_ = Ending::Playing;
  Stats stats_;
  int keys_at_last_lock_ = 0;
  Ms last_progress_time_ = 0;
  EventLog events_;
  std::uint64_t hash_ = 0;

  // Garbage holes have their own generator, so that garbage never changes the piece sequence.
  Random hole_random_;
  std::optional<int> last_hole_;
  int total_rows_raised_ = 0;
  int dig_rows_in_well_ = 0;
  int dug_rows_ = 0;
  Ms rise_timer_start_ = 0;
  IncomingGarbage incoming_;
  std::vector<int> outgoing_attacks_;
  int rows_sent_ = 0;
};

}  // namespace blocks
