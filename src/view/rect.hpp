// A rectangle of character cells. A screen is laid out by cutting named parts off such rectangles:
//
//     Rect area = Rect::of(canvas.size());
//     const Rect header = area.take_top(3);
//     const Rect footer = area.take_bottom(1);
#pragma once

#include <algorithm>

#include "term.hpp"

namespace blocks {

constexpr bool fits_in(Size size, Size window) {
  return size.columns <= window.columns && size.rows <= window.rows;
}

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static Rect of(Size window) { return {0, 0, window.columns, window.rows}; }

  // right() and bottom() are the first column and the first row beyond the rectangle.
  int right() const { return x + width; }
  int bottom() const { return y + height; }

  bool contains(int column, int line) const {
    return column >= x && column < right() && line >= y && line < bottom();
  }

  // ---- Each take_ function removes a strip, as far as there is room, and returns it ----

  Rect take_top(int count) {
    const Rect strip = rows(0, std::min(count, height));
    y += strip.height;
    height -= strip.height;
    return strip;
  }

  Rect take_bottom(int count) {
    const int taken = std::min(count, height);
    height -= taken;
    return rows(height, taken);
  }

  Rect take_left(int count) {
    const Rect strip = columns(0, std::min(count, width));
    x += strip.width;
    width -= strip.width;
    return strip;
  }

  Rect take_right(int count) {
    const int taken = std::min(count, width);
    width -= taken;
    return columns(width, taken);
  }

  // ---- These functions return a related rectangle, and leave this one as it is ----

  Rect rows(int first, int count) const { return {x, y + first, width, count}; }
  Rect columns(int first, int count) const { return {x + first, y, count, height}; }
  Rect row(int index) const { return rows(index, 1); }
  Rect last_rows(int count) const { return rows(height - count, count); }
  Rect last_columns(int count) const { return columns(width - count, count); }

  // Shrinks the rectangle by a margin on each side. A negative margin grows it.
  Rect inset(int margin_columns, int margin_rows) const {
    return {x + margin_columns, y + margin_rows, width - 2 * margin_columns,
            height - 2 * margin_rows};
  }

  Rect middle_columns(int count) const { return columns((width - count) / 2, count); }
  // Rows that do not fit stick out below, so that the top rows stay visible.
  Rect middle_rows(int count) const { return rows(std::max(height - count, 0) / 2, count); }

  bool operator==(const Rect&) const = default;
};

}  // namespace blocks
