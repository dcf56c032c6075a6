// Explains each top-out: its cause, and the last piece from which it could have been avoided.
#pragma once

#include "coach/rescue.hpp"

namespace blocks {

// TopOuts keeps only the last few dozen pieces, so its memory does not grow with a round's length.
class TopOuts {
 public:
  void add(const PlayedPiece& played);
  // Checks whether side 0 has topped out. Call this after each attempt to read a piece, even one
  // that fails, since a round can end between two locks.
  void watch(const Match& match);

  // While a top-out is being explained, call think() and add no pieces.
  bool busy() const { return search_.has_value(); }
  void think();

  const std::vector<Finding>& findings() const { return findings_; }

 private:
  std::vector<PlayedPiece> pieces_;
  std::optional<RescueSearch> search_;
  std::vector<Finding> findings_;
  int explained_round_ = -1;
};

}  // namespace blocks
