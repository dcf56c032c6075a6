// Findings about a player's hands: keys that were not needed, and hesitations. These are habits, so
// each finding gathers all the pieces that show it.
#pragma once

#include "coach/finding.hpp"

namespace blocks {

// A piece in a place across the well, whatever its height.
struct DropPosition {
  Shape shape = Shape::I;
  int rotation = 0;  // the first that gives its outline
  int column = 0;    // of its leftmost cell, from 1
  bool operator==(const DropPosition&) const = default;
};
DropPosition drop_position_of(const Rules& rules, const Piece& piece);
std::string drop_position_text(const DropPosition& spot);  // "J to column 8"

class Habits {
 public:
  void note(const PlayedPiece& turn);

  std::vector<Finding> finesse() const;  // the most frequent first
  std::vector<Finding> pauses() const;

 private:
  struct Repeated {
    DropPosition spot;
    int times;
    int extra_keys;
    PlayedPiece worst;
  };
  Ms usual_wait() const;

  std::vector<Repeated> faults_;
  std::vector<PlayedPiece> slowest_;  // the longest wait first
  std::vector<Ms> waits_;
  std::int64_t keys_ = 0;  // and the time that they took, without each piece's longest wait
  std::int64_t key_time_ = 0;
};

}  // namespace blocks
