// A screen of text, centred in the window. It has a frame and a large title if there is room, and
// its body scrolls if it has to.
#pragma once

#include "view/layout.hpp"

namespace blocks {

struct Page {
  std::string title{};
  TextRows head{};
  TextRows body{};
  TextRows second_column{};  // which scrolls with the body, in the right half
  TextRows foot{};
  TextRows keys{};
  int width = 0;
  int beside = 0;      // columns to leave free on its right
  int below = 0;       // rows to leave free under the foot
  bool plain = false;  // with no frame or large title, whatever the room

  static int width_in(Size size, int wanted) {
    return std::min(wanted, size.columns - (framed(size) ? 6 : 2));
  }
  static bool framed(Size size) { return size.columns >= 50 && size.rows >= 20; }

  // `top` is the first row of the body on show. It is kept in range, and moved to show `focus`.
  // Returns the area of its contents, from the head down to the rows left free.
  Rect draw(Canvas& canvas, const Theme& theme, int& top, int focus = -1) const;
};

}  // namespace blocks
