// Reviews a replay to find the mistakes that cost side 0 the most.
#pragma once

#include "coach/habits.hpp"
#include "coach/stack_review.hpp"

namespace blocks {

// A review reads the replay piece by piece, and stores only the last few dozen pieces. Its time
// therefore grows with the length of the game, but its memory hardly does.
class Review {
 public:
  static constexpr std::size_t kMaxFindingsPerKind = 5;

  // The replay must outlive the review.
  explicit Review(const Replay& replay)
      : replay_(replay), playback_(replay), stack_(*replay.setup.mode) {}

  bool done() const { return done_; }
  // Does a slice of the work, which takes a few milliseconds at most.
  void think();
  Review& finish();
  int percent_done() const;

  // Once the review is done, this returns its findings with the most costly first.
  const std::vector<Finding>& findings() const { return findings_; }

 private:
  void read_next_piece();
  bool round_is_over();
  void rank_findings();
  void add_habit_findings();

  const Replay& replay_;
  Playback playback_;
  StackReview stack_;
  Habits habits_;
  std::vector<Finding> findings_;
  bool done_ = false;
};

}  // namespace blocks
