// Follows the holes that a placement created, through line clears and rising garbage, to find out
// whether they were a setup, a skim or a mistake.
#pragma once

#include <string>
#include <vector>

#include "coach/finding.hpp"

namespace blocks {

std::vector<Point> holes_created_by(const PlayedPiece& played);

// A HoleTracker stores no pieces, so it can follow holes for as long as they last.
class HoleTracker {
 public:
  explicit HoleTracker(const PlayedPiece& judged);

  // Takes the next piece of the round. Does nothing once the holes are gone.
  void follow(const PlayedPiece& played);

  int initial_holes() const { return initial_holes_; }
  // The holes are sealed if there is one that no shape could be tucked or spun into.
  bool sealed() const { return sealed_; }
  bool gone() const { return holes_.empty(); }
  // Returns true if pieces were tucked into all of the holes.
  bool all_filled() const { return filled_holes_ == initial_holes_; }

  // The holes were a setup if a T-spin clear went into one, or if a spin clear or a perfect clear
  // opened one before any plain clear.
  bool was_setup() const { return was_setup_; }
  // Returns true if a spin opened a hole only after a plain clear. That may be a setup or a repair.
  bool opened_by_late_spin() const { return opened_by_late_spin_; }

  // These two run until the last hole was gone.
  int pieces_elapsed() const { return pieces_elapsed_; }
  Ms time_elapsed() const { return time_elapsed_; }

  // Says what became of the holes, as in "it took 9 pieces to dig them out".
  std::string fate_text(bool round_lost) const;
  // The cost is the pieces that the repair took. If there was none, it is the spoiled rows.
  std::string cost_text() const;

 private:
  void move_holes(const PlayedPiece& played);

  std::vector<Point> holes_;
  int initial_holes_;
  bool sealed_;
  int filled_holes_ = 0;
  bool plain_clear_came_ = false;
  bool was_setup_ = false;
  bool opened_by_late_spin_ = false;
  int pieces_elapsed_ = 0;
  Ms time_elapsed_ = 0;
};

// Returns true if one of the piece's holes is part of a slot in which a T-spin would clear lines.
// Such a piece is a setup even if garbage or the end of the round prevented the spin.
bool builds_t_slot(const Rules& rules, const Grid& grid, const Piece& piece);

}  // namespace blocks
