// The inside of a well as it stands on the canvas. The falling piece and its ghost lie loose on
// top, so that a key which only moves them costs sixteen tiles at most.
#pragma once

#include "view/picture.hpp"

namespace blocks {

using RowDrops = std::array<int, kRows>;  // how far below its true place each row is shown

class Inside {
 public:
  Inside(const Picture& behind, const RowDrops& drops, Scale scale, Point corner)
      : scale_(scale), corner_(corner), drops_(drops), picture_(behind) {}

  void draw(Canvas& canvas, const Theme& theme) const;
  void move_piece(Canvas& canvas, const Theme& theme, const Engine& engine);

 private:
  struct Covered {
    Point at;
    Tile tile;
  };
  void lay(Point at, Layer layer, Shape shape);

  Scale scale_;
  Point corner_;
  int count_ = 0;
  std::array<Covered, 8> covered_{};
  RowDrops drops_;
  Picture picture_;
};

}  // namespace blocks
