// Findings about finesse faults and long pauses. Each finding covers all the faults at one drop
// position, or all the pauses on one shape.
#pragma once

#include <vector>

#include "coach/piece_summary.hpp"

namespace blocks {

// FaultsAndPauses collects the finesse faults and the waits of a game, piece by piece.
class FaultsAndPauses {
 public:
  void add(const PlayedPiece& played, const PieceSummary& summary);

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
    int most_extra_keys = 0;
    Ms time_lost = 0;
    PlayedPiece worst_piece;
  };

  void add_wait(const PlayedPiece& played);
  void add_fault(const PlayedPiece& played, const PieceSummary& summary);
  static Finding finesse_finding(const FaultGroup& group);

  std::vector<FaultGroup> fault_groups_;
  // These pieces had the longest waits, and are sorted with the longest first.
  std::vector<PlayedPiece> slowest_pieces_;
  // This holds the longest wait of every piece.
  std::vector<Ms> waits_;
};

}  // namespace blocks
