// Finds stacking mistakes: a misdrop, a hole, a flaw in the shape, a placement that leaves no clean
// place for the next piece, and a missed T-spin. docs/review-method.md gives the rules.
//
// A placement is reported only if it mattered, which the later pieces show, and if the Adviser
// finds a move that is clearly better. The coach would rather miss a mistake than blame a good
// move.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coach/advice.hpp"
#include "coach/holes.hpp"

namespace blocks {

// A placement is judged with knowledge of up to this many later pieces.
constexpr std::size_t kLookaheadPieces = 40;

// A Flaw is something that may be wrong with a placement. It is a mistake if the best of
// `alternatives` gains enough over the played move.
struct Flaw {
  // This is the finding's reason, without the piece's number and the fate of the holes.
  std::string text;
  std::vector<Move> alternatives;
  Adviser::Gain needed;
  bool misdrop = false;
  // The tracker has followed the holes through the lookahead, and must be given the later pieces.
  std::optional<HoleTracker> holes{};
  // A flaw without holes has this cost.
  std::string cost{};
  Ms time_lost = 0;
};

// A Suspect is a finding that is not final, as its holes may yet turn out to be a setup.
struct Suspect {
  Finding finding;
  // This is the mean gain of the better move.
  int gain = 0;
  std::optional<HoleTracker> holes{};

  bool excused() const { return holes && holes->was_setup(); }
  // Completes the finding with what became of the holes.
  Finding conclude(bool round_lost) const;
};

// A PlacementJudge judges one placement, in slices of one deep search each.
class PlacementJudge {
 public:
  // The first of `pieces` is judged, and the others followed it in the same round. They must
  // outlive the judge.
  PlacementJudge(std::span<const PlayedPiece> pieces, const Mode& mode);

  bool done() const { return done_; }
  void think();
  // Once the judge is done, this is empty if the placement was no mistake.
  const std::optional<Suspect>& suspect() const { return suspect_; }

 private:
  struct Mistake {
    std::size_t flaw;
    Move better;
    int gain;
  };

  void weigh_next_flaw();
  void describe(const Mistake& mistake);

  std::span<const PlayedPiece> pieces_;
  // Misdrops come first, and the other flaws are weighed only until one is a mistake.
  std::vector<Flaw> flaws_;
  std::size_t next_flaw_ = 0;
  std::optional<Adviser> adviser_;
  std::optional<Mistake> mistake_;
  std::optional<Suspect> suspect_;
  bool done_;
};

}  // namespace blocks
