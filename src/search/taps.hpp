// Move generation for rules with buttons, where a piece falls while it is tapped into place and so
// may not get there in time. A TapScheduler then holds the buttons that make the chosen move.
#pragma once

#include <vector>

#include "game/game.hpp"
#include "search/moves.hpp"

namespace blocks {

// TapTiming says how fast a piece falls and how fast it is tapped. All times are in frames.
struct TapTiming {
  int frames_per_row;
  // The piece stays in its present row for this long.
  int frames_to_fall;
  // The first tap comes after `reaction`. One thumb shifts and the other rotates, so each tap can
  // do both.
  int reaction;
  int tap_interval;

  // Returns the timing of a later piece, which the player has already seen in the preview.
  TapTiming of_next_piece() const {
    return {frames_per_row, frames_per_row, std::min(reaction, tap_interval), tap_interval};
  }
};

// Replaces `out` with the placements that the piece can reach in time. The piece may overlap the
// stack. If it cannot get free, its only placement is where it is.
void find_tapped_placements(const Rules& rules, const Grid& grid, const Piece& from,
                            const TapTiming& timing, std::vector<Placement>& out);

// A Tap is the buttons to press together, once the top of the piece's box has fallen to `row`.
struct Tap {
  int row = 0;
  ActionSet buttons{};
};

// Returns the taps that lead to a placement, or nothing if it cannot be reached in time.
std::optional<std::vector<Tap>> find_taps(const Rules& rules, const Grid& grid, const Piece& from,
                                          const TapTiming& timing, const Placement& to);

// A TapScheduler makes each tap as soon as it is allowed, and soft drops a slow piece in between.
class TapScheduler {
 public:
  TapScheduler(std::vector<Tap> taps, const TapTiming& timing)
      : taps_(std::move(taps)), timing_(timing), frames_to_wait_(timing.reaction) {}

  // Returns the buttons to hold in the next frame. Call this once before each frame.
  ActionSet next_buttons(const Piece& piece);

 private:
  std::vector<Tap> taps_;
  TapTiming timing_;
  int frames_to_wait_;
};

}  // namespace blocks
