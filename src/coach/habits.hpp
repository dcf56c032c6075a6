// Findings about finesse faults and long pauses. These are habits rather than single mistakes, so
// each finding covers all the pieces that show the same habit.
#pragma once

#include "coach/finding.hpp"

namespace blocks {

// A DropPosition says where a piece is dropped, regardless of the height at which it lands.
struct DropPosition {
  Shape shape = Shape::I;
  // Where several rotations have the same outline, as for the I, this is the lowest of them.
  int rotation = 0;
  // This is the column of the piece's leftmost cell, counted from 1.
  int column = 0;
  bool operator==(const DropPosition&) const = default;
};

DropPosition drop_position_of(const Rules& rules, const Piece& piece);

// Returns a description such as "J to column 8".
std::string drop_position_text(const DropPosition& position);

// Habits collects the finesse faults and the waits of a game, piece by piece.
class Habits {
 public:
  void add(const PlayedPiece& played);

  // Returns a finding for each drop position that had a fault, with the most frequent first.
  std::vector<Finding> finesse_findings() const;

  // Returns a finding for each shape on which the player paused much longer than usual.
  std::vector<Finding> pause_findings() const;

 private:
  // A FaultGroup sums up the finesse faults that were made at one drop position.
  struct FaultGroup {
    DropPosition position;
    int count = 0;
    int total_extra_keys = 0;
    PlayedPiece worst_piece;
  };

  void add_wait(const PlayedPiece& played);
  void add_fault(const PlayedPiece& played);
  Finding finesse_finding(const FaultGroup& group) const;
  Ms median_wait() const;

  std::vector<FaultGroup> fault_groups_;
  // These pieces had the longest waits, and are sorted with the longest first.
  std::vector<PlayedPiece> slowest_pieces_;
  // This holds the longest wait of every piece.
  std::vector<Ms> waits_;
  // These totals give the average time per key. Each piece's longest wait is taken to be thinking
  // time, so that wait and the key that ended it are left out.
  std::int64_t key_count_ = 0;
  std::int64_t key_time_ = 0;
};

}  // namespace blocks
