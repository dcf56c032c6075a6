// Rows of text, and the widgets that are built from them: lists, frames, dialog boxes and the line
// of key hints at the bottom of a screen.
#pragma once

#include <string>
#include <vector>

#include "view/rect.hpp"
#include "view/theme.hpp"

namespace blocks {

// Gold marks the best result, wherever it is shown.
constexpr Tone kBestTone = Tone::Warn;

// A frame's contents start this far from its left and right edges: a border and a margin.
constexpr int kFrameInsetColumns = 2;
// A frame is this much taller than its contents.
constexpr int kFrameBorderRows = 2;

// One line of text in two parts, such as a label and a value. Each part has its own tone.
struct TextRow {
  enum class Align {
    // The first part is at the left edge and the second part is at the right edge.
    Justified,
    // The second part follows the first, which is at the left edge.
    Left,
    // The second part follows the first, and the pair is centred.
    Centred,
  };

  // A page or a line of key hints treats some rows specially when it runs out of room.
  enum class Role { Plain, Heading, EscapeKey, ScrollKeys };

  std::string first{};
  Tone first_tone = Tone::Text;
  std::string second{};
  Tone second_tone = Tone::Text;
  Align align = Align::Left;
  Role role = Role::Plain;

  bool operator==(const TextRow&) const = default;
};
using TextRows = std::vector<TextRow>;

inline int height_of(const TextRows& rows) { return static_cast<int>(rows.size()); }

// ---- Making rows ----

// Returns a row with a dim label on the left and a value on the right, such as "SCORE   1,200".
TextRow stat_row(std::string label, std::string value, Tone tone = Tone::Strong);

// Returns a key hint, such as "spc hard drop". The meaning starts at `column`, or after the keys
// if they are longer than that.
TextRow key_row(std::string keys, std::string meaning, int column = 4);

// Returns the hint for the Esc key, which is the last hint to be dropped from a crowded line.
TextRow escape_key_row(std::string meaning, int column = 4);

// Returns the hint for the arrow keys, which a page leaves out if its body does not scroll.
TextRow scroll_keys_row();

// Returns a heading. A page does not end on a heading whose section is scrolled out of view.
TextRow heading_row(std::string text, Tone tone = Tone::Accent);

TextRow centred_row(std::string text, Tone tone = Tone::Text);
TextRow menu_row(std::string_view label, std::string value, bool selected);
void append(TextRows& rows, const TextRows& extra_rows);

// These functions add spaces until the text is `width` columns wide. They never cut it.
std::string padded_to(std::string text, int width);
std::string right_aligned(const std::string& text, int width);
std::string centred_in(const std::string& text, int width);

// Breaks the text into rows at spaces. A word longer than `width` gets a row to itself.
TextRows wrapped_rows(std::string_view text, int width, Tone tone = Tone::Dim);

// ---- Drawing ----

// Draws as many rows as fit in the area, from the top, and cuts any that are too wide.
void draw_rows(Canvas& canvas, const Theme& theme, Rect area, const TextRows& rows);

// Draws the first part of each item on one centred line, with wider gaps if there is room for them.
void draw_side_by_side(Canvas& canvas, const Theme& theme, Rect area, const TextRows& items);

// Draws a border with a title in its top edge. Returns the area inside the border, less a column
// of margin on each side.
Rect draw_frame(Canvas& canvas, const Theme& theme, Rect frame, std::string_view title = "",
                Tone tone = Tone::Frame);

// Draws the rows in a framed box that is centred on `background` and hides what is behind it.
// Returns the area of the rows.
Rect draw_dialog_box(Canvas& canvas, const Theme& theme, Rect background, const TextRows& rows);

// Draws the items side by side, centred on row `y` of the window. If they do not all fit, items are
// dropped from the end. An item with a blank first part, such as an unbound key, is skipped.
void draw_hint_line(Canvas& canvas, const Theme& theme, int y, TextRows items);

}  // namespace blocks
