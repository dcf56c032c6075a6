// Re-runs a replay. Resume, undo, seeking, verification and review are all this.
#pragma once

#include <vector>

#include "formats/replay.hpp"
#include "game/match.hpp"

namespace blocks {

// Copies of a match from along its way, so that going back costs the same however long it is.

struct Checkpoint {
  Match match;
  std::size_t inputs;  // that had been applied
};

class Checkpoints {
 public:
  // One is taken after so many inputs or so much time, whichever comes first. Each is some 10 kB.
  static constexpr std::size_t kInputsApart = 1024;
  static constexpr Ms kTimeApart = 120'000;

  void offer(const Match& match, std::size_t inputs);  // as the match goes along
  void drop_after(const Match& match, std::size_t inputs);

  // The last that is still short of a time, or of the first side's locking so many pieces.
  const Checkpoint* before_time(Ms time) const;
  const Checkpoint* before_piece(int pieces) const;

 private:
  std::vector<Checkpoint> taken_;
};

class Playback {
 public:
  // Both must outlive it. With `checkpoints`, which it adds to, any seek takes a bounded time.
  explicit Playback(const Replay& replay, Checkpoints* checkpoints = nullptr);

  const Match& match() const { return match_; }
  std::size_t inputs_done() const { return next_; }
  bool at_end() const;
  Ms next_event() const;  // the time of the next frame or input, or of the end

  void seek(Ms time);
  void seek_piece(int pieces);  // to the moment when the first side had just locked so many
  void step();                  // one frame or one input, whichever comes first
  bool reach_next_piece();      // past any break between rounds; false at the end
  std::optional<Locked> play_to_lock();  // the first side's next; nothing if its round ends first

  Replay so_far() const;

  // Plays to the end. Returns how the game differs from its record, or nothing if it does not.
  std::string verify();

 private:
  void restart();
  void start_from(const Checkpoint* checkpoint, bool going_back);

  const Replay* replay_;
  Checkpoints* checkpoints_;
  Match match_;
  std::size_t next_ = 0;
  bool refused_ = false;  // an input that should have counted did not
};

// How a game went over time: when each of its pieces locked, and each line of its goal was done.
struct Splits {
  std::vector<Ms> pieces;
  std::vector<std::int64_t> scores;  // after each of them
  std::vector<Ms> lines;
};
Splits splits_of(const Replay& replay);

}  // namespace blocks
