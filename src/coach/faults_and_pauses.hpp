// Findings about finesse faults and long pauses. Each finding covers all the faults at one drop
// position, or all the pauses on one shape.
#pragma once

#include <utility>
#include <vector>

#include "coach/piece_summary.hpp"

namespace blocks {

// Returns the time that this share of the times stay within, or 0 if there are none.
Ms percentile_of(std::vector<Ms> times, int percent);
inline Ms median_of(std::vector<Ms> times) { return percentile_of(std::move(times), 50); }

// Returns the shortest wait that counts as a pause for a player with this median wait.
Ms shortest_pause(Ms median_wait);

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
