// Plays a replay back through a Match. Resuming, undo, seeking, verification and review are all
// built on this.
#pragma once

#include <vector>

#include "formats/replay.hpp"
#include "game/match.hpp"

namespace blocks {

// A Checkpoint is a copy of a match part of the way through. It takes about 10 kB.
struct Checkpoint {
  Match match;
  std::size_t inputs_applied;
};

// Checkpoints holds copies of a match at intervals. Seeking starts from the nearest copy, so it
// takes the same time however long the match is.
class Checkpoints {
 public:
  // A checkpoint is saved after this many inputs or this much time, whichever comes first.
  static constexpr std::size_t kInputInterval = 1024;
  static constexpr Ms kTimeInterval = 120'000;

  // Call this as the match advances. It saves a checkpoint if one is due.
  void save_if_due(const Match& match, std::size_t inputs_applied);

  // Discards the checkpoints that are later than `match`, which has been rewound.
  void discard_after(const Match& match, std::size_t inputs_applied);

  // Returns the last checkpoint that is earlier than `time`, or null.
  const Checkpoint* before_time(Ms time) const;

  // Returns the last checkpoint at which side 0 had locked fewer than `pieces` pieces, or null.
  const Checkpoint* before_piece(int pieces) const;

 private:
  std::vector<Checkpoint> checkpoints_;
};

// A Playback is a position in a replay, together with the state of the match at that position.
class Playback {
 public:
  // Both arguments must outlive the Playback. If `checkpoints` is given, the Playback adds to it
  // and uses it to seek quickly.
  explicit Playback(const Replay& replay, Checkpoints* checkpoints = nullptr);

  const Match& match() const { return match_; }
  std::size_t inputs_applied() const { return next_input_; }
  bool at_end() const;

  // Returns the time of the next frame, the next input or the end, whichever comes first.
  Ms next_event_time() const;

  void seek(Ms time);

  // Seeks to the moment at which side 0 has just locked `pieces` pieces.
  void seek_piece(int pieces);

  // Advances by one frame or one input, whichever comes first.
  void step();

  // Advances until side 0 has a piece to play. Returns false at the end of the replay.
  bool skip_to_next_piece();

  // Advances until side 0 locks a piece. Returns nothing if the round or the replay ends first.
  std::optional<Locked> play_to_lock();

  // Returns a copy of the replay that ends at the current position.
  Replay replay_so_far() const;

  // Plays to the end. Returns "" if the game matches the recorded result, and otherwise a message
  // that says how it differs.
  std::string verify();

 private:
  // Returns the next input to apply, or null if none is left.
  const Input* peek_input() const;
  void restart();
  void prepare_seek(const Checkpoint* checkpoint, bool going_back);

  const Replay* replay_;
  Checkpoints* checkpoints_;
  Match match_;
  std::size_t next_input_ = 0;
  // A replay records only inputs that had an effect, so a rejected input fails verification.
  bool input_rejected_ = false;
};

// Splits record the progress of a game over time, so that another game can be compared with it.
struct Splits {
  // These hold the time at which each piece locked, and the score just after it.
  std::vector<Ms> lock_times;
  std::vector<std::int64_t> scores;
  // This holds the time at which each line of the goal was cleared.
  std::vector<Ms> line_times;
};
Splits splits_of(const Replay& replay);

}  // namespace blocks
