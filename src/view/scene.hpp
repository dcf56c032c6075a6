// A match as it is shown: in play, in a replay, in an export, or behind the results.
//
// Effects are a function of the game's last lock and its clock. They keep no state and never hold
// anything up, and a replay shows them just as they were.
#pragma once

#include <optional>
#include <string>

#include "game/match.hpp"
#include "view/well.hpp"

namespace blocks {

// What a screen adds to the match itself.
struct Scene {
  Rows controls{};
  Rows notes{};    // a hint, or a finesse fault
  Rows records{};  // the best, and the split against it
  Rows banner{};   // boxed, over the well; if empty, the match's own countdown or ending
  std::array<Rows, 2> in_well{};
  Rows status{};  // along one line, as far as they fit
  Rows aside{};   // takes its place if there is none, and a row to spare
  std::optional<Piece> hint{};
  bool hidden = false;  // no pieces on show, as in a pause
  bool bare = false;    // no panels
};

void draw_scene(Canvas& canvas, const Theme& theme, const Match& match, const Scene& scene);

// The inside of a well, which is all that changes when a piece only moves.
Picture picture_of(const Theme& theme, const Match& match, int side,
                   const std::optional<Piece>& hint);
void draw_inside(Canvas& canvas, const Theme& theme, const Match& match, int side,
                 const Picture& picture, const Picture* shown = nullptr);

}  // namespace blocks
