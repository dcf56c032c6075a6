// Rows of text, and the few things made of them: lists, boxes, pages, charts and lines of keys.
#pragma once

#include <string>
#include <vector>

#include "view/theme.hpp"

namespace blocks {

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  int right() const { return x + width; }
  int bottom() const { return y + height; }
};

struct TextRow {
  enum class Align { Apart, Together, Centred };  // how its two parts sit in the width

  std::string first{};
  Tone first_tone = Tone::Text;
  std::string second{};
  Tone second_tone = Tone::Text;
  Align align = Align::Together;
};
using TextRows = std::vector<TextRow>;

TextRow figure(std::string label, std::string value, Tone tone = Tone::Strong);  // SCORE      1,200
TextRow key_row(std::string keys, std::string meaning, int column = 6);          // spc   hard drop
TextRow centred(std::string text, Tone tone = Tone::Text);
TextRow menu_row(std::string_view label, std::string value, bool selected);
void append(TextRows& rows, const TextRows& more);

std::string padded_to(std::string text, int width);
std::string right_aligned(const std::string& text, int width);
TextRows wrapped(std::string_view text, int width, Tone tone = Tone::Dim);
TextRows bar_chart(const std::vector<std::int64_t>& values, int height);  // a column for each value

void draw_rows(Canvas& canvas, const Theme& theme, Rect area, const TextRows& rows);
void draw_box(Canvas& canvas, const Theme& theme, Rect over,
              const TextRows& rows);  // centred on it

// Rows side by side, centred on one line. Those that do not fit are left off the end.
void draw_line(Canvas& canvas, const Theme& theme, int y, TextRows parts);

// A screen of its own, centred in the window. The body scrolls if it has to.
struct Page {
  TextRows head;
  TextRows body;
  TextRows foot;
  TextRows keys;
  int width = 0;
  int beside = 0;  // columns to leave free on its right

  static int width_in(Size size, int wanted) { return std::min(wanted, size.columns - 2); }

  // `top` is the first row of the body on show. It is kept in range, and moved to show `focus`.
  // Returns the area that the page takes.
  Rect draw(Canvas& canvas, const Theme& theme, int& top, int focus = -1) const;
};

}  // namespace blocks
