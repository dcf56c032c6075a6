// Draws wells and pieces, at any scale.
#pragma once

#include "view/layout.hpp"

namespace blocks {

// What each cell of a well shows.
class Picture {
 public:
  explicit Picture(const Rules& rules) : rules_(&rules) {}

  void add(const Board& board, Layer layer);
  void add(const Piece& piece, Layer layer);
  void add(Point at, Tile tile);  // unless a higher layer is there, or it is outside

  // Draws it with its top left corner at a place on the canvas, where `shown` stands now. By
  // default that is nothing.
  void draw(Canvas& canvas, const Theme& theme, Scale scale, Point at,
            const Picture* shown = nullptr) const;

 private:
  const Rules* rules_;
  std::array<std::array<Tile, kColumns>, kRows> tiles_{};
};

// The walls and floor, with a caption set into the floor.
void draw_walls(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Rules& rules,
                Tone tone, const std::string& caption = "");

// Lights the left wall from one height up to another, in blocks.
void draw_meter(Canvas& canvas, const Theme& theme, Scale scale, Rect well, int from, int to,
                Tone tone);

// A piece lying flat in a space of 4 by 2 blocks.
void draw_preview(Canvas& canvas, const Theme& theme, Scale scale, Point at, const Rules& rules,
                  Shape shape, Layer layer);

}  // namespace blocks
