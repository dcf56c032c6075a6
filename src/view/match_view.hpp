// Draws a match, whether it is being played, replayed or exported.
#pragma once

#include "game/match.hpp"
#include "view/panels.hpp"
#include "view/picture.hpp"

namespace blocks {

// Most keys only move a piece, and repainting the whole canvas would delay them noticeably. So each
// frame is first described by plain values: one Surroundings, and a Picture for each well. The
// drawing code sees nothing but those values, and a value that has not changed is not drawn again.
// A new visual therefore never has to ask for a redraw.
class MatchView {
 public:
  // Fills the whole canvas, which need not be cleared first. `rival` is a replay being raced.
  // If the theme has changed since the last call, the caller must clear the canvas.
  void draw(Canvas& canvas, const Theme& theme, const Match& match, Scene scene,
            const Match* rival = nullptr);

 private:
  std::optional<Surroundings> drawn_surroundings_;
  std::vector<Picture> drawn_wells_;
  std::uint64_t canvas_revision_ = 0;
};

// Returns what the inside of one side's well shows.
Picture well_picture(const Theme& theme, Scale scale, const Match& match, int side,
                     const Scene& scene, const TextRows& notes = {});

}  // namespace blocks
