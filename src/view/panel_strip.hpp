// The strip of the window on one side of a well, and the things that can be stacked in it.
#pragma once

#include "view/figures.hpp"
#include "view/font.hpp"
#include "view/well.hpp"

namespace blocks {

// Each function takes its rows from the top or the bottom of the space that is still free, and
// draws close to the well.
class PanelStrip {
 public:
  PanelStrip(Canvas& canvas, const Theme& theme, Scale scale, const SideLayout& side, Wall wall);

  Rect& free_area() { return free_area_; }
  int width() const { return free_area_.width; }
  // Returns the largest font that suits the well's scale.
  FontSize font() const;

  // Draws a labelled frame with `slots` places for pieces, or with as many as fit while
  // `reserved_rows` stay free. Returns the frame.
  Rect piece_box_at_top(const char* label, const Rules& rules, std::span<const Shape> shapes,
                        int slots, Layer layer, int reserved_rows = 0, int level = 0);

  void line_at_top(const std::string& text, Style style);
  void line_at_bottom(const std::string& text, Tone tone);
  // Returns false, and draws nothing, if the text does not fit in a large font.
  bool large_text_at_top(const std::string& text, Style style);
  // Draws the value under its label, in the largest font up to `max_font` that fits.
  void figure_at_bottom(const Figure& figure, Tone tone, FontSize max_font);
  // Draws a label and its value on each row. A `min_width` of 0 asks for the default width.
  void table_at_bottom(const std::vector<Figure>& figures, int min_width = 0);

 private:
  Rect next_to_well(Rect rows, int width) const;
  FontSize largest_font_for(const std::string& text, FontSize max_font) const;
  void write(Rect area, const std::string& text, Style style, FontSize font);

  Canvas& canvas_;
  const Theme& theme_;
  Scale scale_;
  Rect free_area_;
  Align align_;
  bool pad_piece_boxes_;
};

}  // namespace blocks
