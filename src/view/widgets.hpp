// Rows of text, and the few things made of them: lists, frames, boxes and lines of keys.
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
  Rect rows(int from, int count) const { return {x, y + from, width, count}; }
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

TextRow stat_row(std::string label, std::string value, Tone tone = Tone::Strong);  // SCORE 1,200
TextRow key_row(std::string keys, std::string meaning, int column = 4);            // spc hard drop
TextRow centred(std::string text, Tone tone = Tone::Text);
TextRow menu_row(std::string_view label, std::string value, bool selected);
void append(TextRows& rows, const TextRows& more);

std::string padded_to(std::string text, int width);
std::string right_aligned(const std::string& text, int width);
TextRows wrapped(std::string_view text, int width, Tone tone = Tone::Dim);

void draw_rows(Canvas& canvas, const Theme& theme, Rect area, const TextRows& rows);
// Returns the area inside, less a column of margin on each side.
Rect draw_frame(Canvas& canvas, const Theme& theme, Rect frame, std::string_view title = "",
                Tone tone = Tone::Frame);
Rect draw_box(Canvas& canvas, const Theme& theme, Rect over,
              const TextRows& rows);  // centred on it

// Rows side by side, centred on one line. Those that do not fit are left off the end.
void draw_line(Canvas& canvas, const Theme& theme, int y, TextRows parts);

}  // namespace blocks
