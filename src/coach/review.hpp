// The things that cost the first side of a game the most. It works a piece at a time, and keeps
// only the last few dozen, so its time grows with the game's length and its memory hardly at all.
#pragma once

#include "coach/habits.hpp"

namespace blocks {

class Review {
 public:
  static constexpr std::size_t kMaxOfAKind = 5;

  explicit Review(const Replay& replay)
      : replay_(replay), playback_(replay) {}  // which must outlive it

  bool done() const { return done_; }
  void think();  // a slice, of a few milliseconds at most
  Review& finish();
  int percent() const;

  const std::vector<Finding>& findings() const { return findings_; }  // once done; the worst first

 private:
  void judge_oldest();
  void rank();

  const Replay& replay_;
  Playback playback_;
  std::vector<PlayedPiece> turns_;  // not yet judged
  Habits habits_;
  std::vector<Finding> findings_;
  bool done_ = false;
};

}  // namespace blocks
