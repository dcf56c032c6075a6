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
  // Fills the whole canvas, which need not be cleared first. `race_opponent` is a replay being
  // raced. If the theme has changed since the last call, the caller must clear the canvas.
  void draw(Canvas& canvas, const Theme& theme, const Match& match, Scene scene,
            const Match* race_opponent = nullptr);

  // Brings only the players' wells up to date, using the scene of the last draw(). This sends a
  // moved piece to the terminal sooner, and a draw() must always follow it.
  void draw_wells(Canvas& canvas, const Theme& theme, const Match& match);

 private:
  void draw_small_wells(Canvas& canvas, const Theme& theme, const Match& match,
                        const Surroundings& surroundings);
  void draw_well(Canvas& canvas, const Theme& theme, int index, const Picture& picture, Scale scale,
                 Rect walls);

  std::optional<Surroundings> drawn_surroundings_;
  std::array<std::optional<Picture>, kMaxSides> drawn_wells_;
  // If the canvas has another revision, something else has drawn on it since this view did.
  std::uint64_t canvas_revision_ = 0;
};

// Returns what the inside of one side's well shows.
Picture well_picture(const Theme& theme, Scale scale, const Match& match, int side,
                     const Scene& scene);

}  // namespace blocks
