// A pixel font of digits and capital letters, for large text such as scores and titles.
#pragma once

#include "view/widgets.hpp"

namespace blocks {

constexpr int kFontPixelRows = 5;

// Text in the pixel font, as rows of '#' for a lit pixel and ' ' for a dark pixel.
using PixelText = std::array<std::string, kFontPixelRows>;

// A character that the font lacks is left blank.
PixelText pixel_text_of(std::string_view text);

// Each value is the width of a pixel in columns, and also its height in half rows. FontSize::Text
// means ordinary terminal text.
enum class FontSize { Text = 0, Small = 1, Medium = 2, Large = 4 };

// Returns the height of a line of text in terminal rows.
constexpr int height_of(FontSize size) {
  return size == FontSize::Text ? 1 : (kFontPixelRows * static_cast<int>(size) + 1) / 2;
}

enum class Align { Left, Centre, Right };

// Draws the text at the largest size that fits the area, from `max_size` down to ordinary text.
// Returns the part of the area that the text occupies.
Rect draw_large_text(Canvas& canvas, const Theme& theme, Rect area, std::string_view text,
                     Style style, FontSize max_size, Align align = Align::Left);

// Returns the character that fills the given halves of a cell.
constexpr char32_t half_blocks(bool upper, bool lower) {
  if (upper) return lower ? U'█' : U'▀';
  return lower ? U'▄' : U' ';
}

// Draws a block character in a colour. In many fonts the full block and the upper half block leave
// a gap above them or spill into the next cell, so those two are drawn in reverse video instead.
void put_block(Canvas& canvas, int x, int y, char32_t glyph, Color color);

}  // namespace blocks
