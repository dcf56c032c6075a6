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
  TextRows controls{};
  TextRows notes{};    // a hint, or a finesse fault
  TextRows records{};  // the best, and the split against it
  TextRows banner{};   // boxed, over the well; if empty, the match's own countdown or ending
  std::array<TextRows, 2> in_well{};
  TextRows status{};  // along one line, as far as they fit
  TextRows aside{};   // takes its place if there is none, and a row to spare
  std::optional<Piece> hint{};
  std::array<std::string, 2> names{};  // if empty, as the setup has them
  bool own_banner = true;              // false under a dialog
  bool hidden = false;                 // no pieces on show, as in a pause
  bool bare = false;                   // no panels
};

void draw_scene(Canvas& canvas, const Theme& theme, const Match& match, const Scene& scene);

// The inside of a well, which is all that changes when a piece only moves.
Picture picture_of(const Theme& theme, const Match& match, int side,
                   const std::optional<Piece>& hint);
void draw_inside(Canvas& canvas, const Theme& theme, const Match& match, int side,
                 const Picture& picture, const Picture* shown = nullptr);

}  // namespace blocks
