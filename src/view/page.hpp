// A screen of text that is centred in the window. Most menus and lists are pages.
#pragma once

#include "view/layout.hpp"

namespace blocks {

// A page gets a frame and a large title if the window has room for them. Its body scrolls if it is
// too long for the window, while the rows above and below the body stay in place.
struct Page {
  std::string title{};
  TextRows header{};
  TextRows body{};
  // These rows are drawn to the right of the body, and scroll with it.
  TextRows second_column{};
  TextRows footer{};
  // The key hints go on one line below the page.
  TextRows key_hints{};
  int width = 0;
  // This many columns are left blank to the right of the page, for the caller to draw in.
  int reserved_columns = 0;
  // This many rows are left blank below the footer, for the caller to draw in.
  int reserved_rows = 0;
  // A plain page has no frame and no large title, however large the window is.
  bool plain = false;
  // A page that fills the window has the same height however short its body is.
  bool fills_window = false;

  // Returns the preferred width, or less if the window is too narrow for it.
  static int fit_width(Size window, int preferred_width);

  // Returns true if the window is large enough for a page to have a frame.
  static bool has_room_for_frame(Size window) { return fits_in({50, 20}, window); }

  // Returns how many more rows would fit in a page that fills the window, before its body scrolls.
  int spare_rows(Size window) const;

  // Draws the page and returns the area of its contents, from the header to the reserved rows.
  // `scroll` is the index of the first visible row of the body. It is clamped to the body's length,
  // and adjusted to bring `selected_row` into view unless that is negative.
  Rect draw(Canvas& canvas, const Theme& theme, int& scroll, int selected_row = -1) const;
};

}  // namespace blocks
