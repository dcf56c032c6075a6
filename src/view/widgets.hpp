// Rows of text, and the few things made of them: lists, frames, boxes and lines of keys.
#pragma once

#include <string>
#include <vector>

#include "view/rect.hpp"
#include "view/theme.hpp"

namespace blocks {

struct TextRow {
  enum class Align { Apart, Together, Centred };  // how its two parts sit in the width

  std::string first{};
  Tone first_tone = Tone::Text;
  std::string second{};
  Tone second_tone = Tone::Text;
  Align align = Align::Together;

  // A page or a line of keys treats some rows specially when it runs out of room.
  enum class Role { Plain, Heading, EscapeKey, ScrollKeys };
  Role role = Role::Plain;

  bool operator==(const TextRow&) const = default;
};
using TextRows = std::vector<TextRow>;

TextRow stat_row(std::string label, std::string value, Tone tone = Tone::Strong);  // SCORE 1,200
TextRow key_row(std::string keys, std::string meaning, int column = 4);            // spc hard drop
// The hint for the Esc key, which is the last to be dropped from a crowded line.
TextRow escape_key_row(std::string meaning, int column = 4);
// The hint for the arrows, which a page leaves out if its body does not scroll.
TextRow scroll_keys_row();
// A page never shows a heading as its last row, cut off from the rows that it introduces.
TextRow heading_row(std::string text, Tone tone = Tone::Accent);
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
