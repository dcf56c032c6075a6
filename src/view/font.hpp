// Large figures and capitals, five pixels tall.
#pragma once

#include "view/widgets.hpp"

namespace blocks {

// Rows of '#' and ' '. A character that the font lacks is left blank.
using Lettering = std::array<std::string, 5>;
Lettering lettering_of(std::string_view text);

// A pixel is 1 by 1/2, 2 by 1 or 4 by 2 cells, as a block is at each scale.
enum class FontSize { Text = 0, Small = 1, Medium = 2, Large = 4 };
constexpr int height_of(FontSize size) {
  return size == FontSize::Text ? 1 : (5 * static_cast<int>(size) + 1) / 2;
}

enum class Align { Left, Centre, Right };

// At the largest size up to `most` that fits, down to plain text. Returns the part of the area
// that it took.
Rect draw_large(Canvas& canvas, const Theme& theme, Rect area, std::string_view text, Style style,
                FontSize most, Align align = Align::Left);

// For the upper and lower halves of a cell.
constexpr char32_t half_blocks(bool upper, bool lower) {
  return upper ? (lower ? U'█' : U'▀') : (lower ? U'▄' : U' ');
}

// A block character in a colour. A whole one or an upper half goes as the rest of its cell,
// reversed, since in many fonts it leaves a gap above it or spills into the next cell.
void put_block(Canvas& canvas, int x, int y, char32_t glyph, Color color);

}  // namespace blocks
