// A match that is being played: its seats, its clock, its record and its journal.
//
// It knows no screen. Play and watch run it by the real clock, with start() and update(); a command
// without a terminal runs it flat out, with run(). Either way it comes to the same game.
#pragma once

#include <memory>
#include <vector>

#include "formats/playback.hpp"
#include "formats/replay.hpp"
#include "game/setup.hpp"
#include "live/game_clock.hpp"
#include "live/player.hpp"
#include "store/journal.hpp"

namespace blocks {

struct Seat {
  std::string name;
  std::unique_ptr<Player> player;  // null until someone sits down
};

// Told of all that happens, as it happens. It must not change the match while it is being told.
class MatchObserver {
 public:
  virtual void on_action(int side, Action action) = 0;
  virtual void on_event(int side, const Event& event) = 0;

 protected:
  ~MatchObserver() = default;
};

class LiveMatch {
 public:
  // The setup's bots take their seats at once. Its people are for the caller to seat.
  explicit LiveMatch(const Setup& setup) : LiveMatch(Replay{setup}) {}
  explicit LiveMatch(Replay replay)
      : LiveMatch(std::make_shared<Recording>(Recording{std::move(replay)})) {}
  // The match carries on from the end of the recording.
  explicit LiveMatch(RecordingPtr recording);

  const Match& match() const { return match_; }
  const Replay& replay() const { return replay_; }
  const Replay& replay_with_result();  // the replay, with the result as it stands

  std::span<const Seat> seats() const { return seats_; }
  void seat(int side, std::unique_ptr<Player> player) { seats_[side].player = std::move(player); }
  std::optional<KeySet> key_set(int side) const;  // if it is played at this keyboard
  bool keyboard_shared() const { return key_set(0) == KeySet::First; }
  void set_observer(MatchObserver* spectator) { observer_ = spectator; }

  // ---- By the real clock, which stops by itself at the end ----

  GameClock& clock() { return clock_; }
  bool running() const { return clock_.running() || count_in_; }
  void start(Micros now);
  void count_in(Micros now, Micros length);  // starts after it, or at a player's first piece key
  int count() const { return count_in_ ? count_in_->count : 0; }  // from 3 down
  void stop();
  void update(Micros now);
  Micros deadline() const;
  void add_watches(std::vector<Watch>& watches) const;

  void key(const Keystroke& key);
  bool think();  // a slice, so that the players' turns find the work done; true if there is more

  // ---- By game time ----

  void advance_to(Ms time);
  bool press(int side, Action action, Stroke stroke);  // now; false if it left no trace
  void set_unbound(int side, ActionSet unbound);
  void rename(int side, const std::string& name);
  void forfeit(int side);
  std::string forfeit_reason() const;  // why a player has; empty if none has
  void run(int pieces);                // until the end, or until the first side has locked so many

  void undo();  // to the moment when the last locked piece came in
  void redo();  // what was last undone, unless a piece has locked since
  void mark_assisted() { replay_.assisted = true; }

  // ---- Online, where the first side is played here, ahead of a settled match ----

  static constexpr std::size_t kMaxKeysASecond = 250;  // the rest are dropped
  void run_ahead();
  void follow(const Match& settled, int side);  // and takes in the attacks that it finds there
  void stop_at(Ms time) { limit_ = time; }      // the clock goes no further

  // ---- On disk ----

  const RecordingPtr& recording() const { return recording_; }
  // The sandbox, a drill and a game between bots have no journal.
  bool has_journal() const { return !name().empty(); }
  const std::string& name() const { return journal_.name(); }  // which its score and replay share
  void save();  // writes to the journal, if there is one, after a lock, an undo or a stop

 private:
  Ms next_turn() const;
  bool held_up() const;
  bool enter(const Input& input);
  void go_back_to(int pieces);
  void follow_up();  // after each step
  void mark_events_seen();

  RecordingPtr recording_;
  Replay& replay_;
  Journal& journal_;
  Checkpoints checkpoints_;  // only in a mode with undo
  struct Undone {
    std::vector<Input> inputs;
    Ms locked;
  };
  std::vector<Undone> undone_;
  Match match_;
  std::vector<Seat> seats_;
  GameClock clock_;
  Ms limit_ = kNoTime;
  struct CountIn {
    int count;
    Micros beat;
    Micros next;
  };
  std::optional<CountIn> count_in_;
  bool unsaved_ = true;

  MatchObserver* observer_ = nullptr;
  int seen_round_ = 0;
  std::array<int, 2> seen_events_{};
};

using MatchPtr = std::shared_ptr<LiveMatch>;  // shared with the chores that file it

// What makes a setup a new game's, even if it was copied from an old one.

std::uint64_t fresh_seed();

// Under today's rules, with the seed from the command line if there is one, and else a fresh one.
Setup with_new_seed(Setup setup, std::optional<std::uint64_t> fixed);

}  // namespace blocks
