// Finds stacking mistakes: a misdrop, a hole, a flaw in the shape, a placement that leaves no clean
// place for the next piece, and a missed T-spin.
//
// A placement is reported only if it mattered, which the later pieces show, and if the Adviser
// finds a move that is clearly better. The coach would rather miss a mistake than blame a good
// move.
#pragma once

#include <optional>
#include <span>

#include "coach/holes.hpp"

namespace blocks {

// A placement is judged with knowledge of up to this many later pieces.
constexpr std::size_t kLookaheadPieces = 40;

// A Suspect is a finding that is not final, as its holes may yet turn out to be a setup.
struct Suspect {
  Finding finding;
  // This is the mean gain of the better move.
  int gain = 0;
  // The tracker has followed the holes through the lookahead, and must be given the later pieces.
  std::optional<HoleTracker> holes{};

  bool excused() const { return holes && holes->was_setup(); }
  // Completes the finding with what became of the holes.
  Finding conclude(bool round_lost) const;
};

// Judges the first of `pieces`. The others are the pieces that followed it in the same round.
std::optional<Suspect> judge_placement(std::span<const PlayedPiece> pieces, const Mode& mode);

}  // namespace blocks
