// A LiveMatch joins a Match to its players, a clock and a recording.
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

// An observer receives each action and event as it happens. It must not change the match from
// inside these calls. Under rules with buttons, the actions are the shifts and rotations that the
// piece really makes.
class MatchObserver {
 public:
  virtual void on_action(int side, Action action) = 0;
  virtual void on_event(int side, const Event& event) = 0;

 protected:
  ~MatchObserver() = default;
};

// A match that is being played. It does no drawing. A screen drives it in real time with start()
// and update(), and a command without a terminal drives it at full speed with run_headless(). Both
// ways produce the same game, and both throw an Error if a player fails to start.
class LiveMatch {
 public:
  // The built-in bots of the setup get their players here. The caller sets all other players.
  explicit LiveMatch(const Setup& setup) : LiveMatch(Replay{setup}) {}
  explicit LiveMatch(Replay replay)
      : LiveMatch(std::make_shared<Recording>(Recording{std::move(replay)})) {}
  // The match carries on from the end of the recording.
  explicit LiveMatch(RecordingPtr recording);

  const Match& match() const { return match_; }
  const Replay& replay() const { return replay_; }
  // Writes the current result into the replay, and returns the replay.
  const Replay& replay_with_result();

  void set_player(int side, std::unique_ptr<Player> player) { players_[side] = std::move(player); }
  // Returns nothing unless the side is played at this keyboard.
  std::optional<KeySet> key_set(int side) const;
  bool keyboard_shared() const { return key_set(0) == KeySet::Player1; }
  void set_observer(MatchObserver* observer) { observer_ = observer; }

  // ---- Playing in real time. The clock stops by itself when the match ends ----

  GameClock& clock() { return clock_; }
  const GameClock& clock() const { return clock_; }
  bool running() const { return clock_.running() || count_in_; }
  void start(Micros now);
  // A count-in is the 3-2-1 after a pause. The clock starts when it ends, or as soon as a player
  // presses a key that controls the piece.
  void start_count_in(Micros now, Micros length);
  // Returns the number that the count-in shows, or 0 if there is no count-in.
  int count_in_number() const { return count_in_ ? count_in_->number : 0; }
  void stop();
  void update(Micros now);
  // Returns the real time at which update() next has something to do.
  Micros deadline() const;
  // Adds the file descriptors that the players are waiting on.
  void add_watches(std::vector<Watch>& watches) const;

  void handle_key(const Keystroke& key);
  // Gives each player a slice of background work. Returns true if there is more to do.
  bool think();

  // ---- Playing in game time ----

  void advance_to(Ms time);
  // Returns false if the action had no effect, in which case it is not recorded.
  bool press(int side, Action action, Stroke stroke);
  void set_unbound(int side, ActionSet unbound);
  void rename_player(int side, const std::string& name);
  void forfeit(int side);
  // Switches the side to the next targeting rule. Returns false if the side is not playing now.
  bool step_targeting(int side);
  // Sends the sandbox an attack, unless a full well of garbage is already waiting.
  void send_practice_garbage(int rows);
  // Returns "" if no player has forfeited.
  std::string forfeit_reason() const;
  // Plays until the match ends, or until the first side has locked `max_pieces` pieces.
  void run_headless(int max_pieces);

  // Goes back to the moment when the last locked piece spawned.
  void undo();
  // Replays the piece that was last undone, unless another piece has locked since.
  void redo();
  // An assisted game is not ranked.
  void mark_assisted() { replay_.assisted = true; }

  // ---- Online play. The first side is played here, ahead of the lockstep match ----

  // Makes this the local view of an online match.
  void start_online();
  // Copies the opponents' games from the lockstep match, in which the local player is `side`, and
  // receives the garbage that was sent there.
  void sync_with_lockstep(const Match& lockstep, int side);
  // The clock does not run past this game time.
  void set_clock_limit(Ms time) { clock_limit_ = time; }

  // ---- Saving ----

  const RecordingPtr& recording() const { return recording_; }
  // The sandbox, a drill and a game between bots have no journal.
  bool has_journal() const { return !replay_name().empty(); }
  // The journal, the replay and the score of a game all have this name.
  const std::string& replay_name() const { return journal_.name(); }
  // Writes to the journal, if a piece has locked or the clock has stopped since the last call.
  void save();

 private:
  struct UndonePiece {
    std::vector<Input> inputs;
    Ms lock_time;
  };
  struct CountIn {
    int number;
    Micros beat_length;
    Micros next_beat;
  };

  void update_count_in(Micros now);
  Ms next_step_time() const;
  Ms next_wake_time() const;
  bool waiting_for_bot() const;
  void throw_if_player_failed_to_start();
  bool over_key_rate_limit() const;
  bool apply_and_record(const Input& input);
  bool apply_now(int side, Input::Kind kind, int value = 0);
  void rewind_to_piece(int pieces);
  void after_step();
  void update_targets();
  void dispatch_nes_moves(int side);
  void dispatch_new_events(int side);
  void mark_events_seen();

  RecordingPtr recording_;
  Replay& replay_;
  Journal& journal_;
  // Checkpoints are taken only in a mode with undo.
  Checkpoints checkpoints_;
  std::vector<UndonePiece> redo_stack_;
  Match match_;
  // A side's player is null if nobody plays that side on this machine.
  std::vector<std::unique_ptr<Player>> players_;
  GameClock clock_;
  Ms clock_limit_ = kNoTime;
  std::optional<CountIn> count_in_;
  bool online_ = false;
  bool needs_save_ = true;
  // Under rules with buttons, this is the frame that first saw the latest sideways press. DAS
  // repeats an even number of frames later, so drawing every second frame from here shows each one.
  int shift_frame_ = 0;

  MatchObserver* observer_ = nullptr;
  // The events up to these counts, in this round, have been sent to the players and the observer.
  int seen_round_ = 0;
  std::array<int, kMaxSides> seen_events_{};
  // Under rules with buttons, this is where each side's piece was after the previous step.
  std::array<std::optional<Piece>, kMaxSides> seen_pieces_{};
};

using LiveMatchPtr = std::shared_ptr<LiveMatch>;

}  // namespace blocks
