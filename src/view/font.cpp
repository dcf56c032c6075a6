#include "view/font.hpp"

#include <algorithm>

#include "base/encoding.hpp"

namespace blocks {
namespace {

constexpr int kSegmentRows = 3;

// The picture of one character, as rows from the top.
template <int Rows>
struct FontGlyph {
  char character;
  std::array<std::string_view, Rows> rows;
};

// clang-format off
constexpr auto kPixelFont = std::to_array<FontGlyph<kFontPixelRows>>({
    {'0', {"###", "# #", "# #", "# #", "###"}},
    {'1', {" # ", "## ", " # ", " # ", "###"}},
    {'2', {"###", "  #", "###", "#  ", "###"}},
    {'3', {"###", "  #", " ##", "  #", "###"}},
    {'4', {"# #", "# #", "###", "  #", "  #"}},
    {'5', {"###", "#  ", "###", "  #", "###"}},
    {'6', {"###", "#  ", "###", "# #", "###"}},
    {'7', {"###", "  #", "  #", "  #", "  #"}},
    {'8', {"###", "# #", "###", "# #", "###"}},
    {'9', {"###", "# #", "###", "  #", "###"}},
    {'.', {" ", " ", " ", " ", "#"}},
    {':', {" ", "#", " ", "#", " "}},
    {',', {" ", " ", " ", "#", "#"}},
    {'-', {"  ", "  ", "##", "  ", "  "}},
    {'/', {"  #", "  #", " # ", "#  ", "#  "}},
    {'+', {"   ", " # ", "###", " # ", "   "}},
    {'%', {"# #", "  #", " # ", "#  ", "# #"}},
    {'A', {" # ", "# #", "###", "# #", "# #"}},
    {'B', {"## ", "# #", "## ", "# #", "## "}},
    {'C', {" ##", "#  ", "#  ", "#  ", " ##"}},
    {'D', {"## ", "# #", "# #", "# #", "## "}},
    {'E', {"###", "#  ", "## ", "#  ", "###"}},
    {'F', {"###", "#  ", "## ", "#  ", "#  "}},
    {'G', {" ##", "#  ", "# #", "# #", " ##"}},
    {'H', {"# #", "# #", "###", "# #", "# #"}},
    {'I', {"###", " # ", " # ", " # ", "###"}},
    {'J', {"  #", "  #", "  #", "# #", " # "}},
    {'K', {"# #", "# #", "## ", "# #", "# #"}},
    {'L', {"#  ", "#  ", "#  ", "#  ", "###"}},
    {'M', {"#   #", "## ##", "# # #", "#   #", "#   #"}},
    {'N', {"#  #", "## #", "# ##", "#  #", "#  #"}},
    {'O', {" ## ", "#  #", "#  #", "#  #", " ## "}},
    {'P', {"## ", "# #", "## ", "#  ", "#  "}},
    {'Q', {" ## ", "#  #", "#  #", "# # ", " # #"}},
    {'R', {"## ", "# #", "## ", "# #", "# #"}},
    {'S', {" ##", "#  ", " # ", "  #", "## "}},
    {'T', {"###", " # ", " # ", " # ", " # "}},
    {'U', {"# #", "# #", "# #", "# #", "###"}},
    {'V', {"#   #", "#   #", " # # ", " # # ", "  #  "}},
    {'W', {"#   #", "#   #", "# # #", "## ##", "#   #"}},
    {'X', {"# #", "# #", " # ", "# #", "# #"}},
    {'Y', {"# #", "# #", " # ", " # ", " # "}},
    {'Z', {"###", "  #", " # ", "#  ", "###"}},
    {'?', {"## ", "  #", " # ", "   ", " # "}},
    {' ', {" ", " ", " ", " ", " "}},
});

// An ASCII terminal has no half blocks, so it shows large numbers in seven segments.
constexpr auto kSegmentFont = std::to_array<FontGlyph<kSegmentRows>>({
    {'0', {" _ ", "| |", "|_|"}},
    {'1', {"   ", "  |", "  |"}},
    {'2', {" _ ", " _|", "|_ "}},
    {'3', {" _ ", " _|", " _|"}},
    {'4', {"   ", "|_|", "  |"}},
    {'5', {" _ ", "|_ ", " _|"}},
    {'6', {" _ ", "|_ ", "|_|"}},
    {'7', {" _ ", "  |", "  |"}},
    {'8', {" _ ", "|_|", "|_|"}},
    {'9', {" _ ", "|_|", " _|"}},
    {'.', {" ", " ", "."}},
    {':', {" ", ".", "."}},
    {'-', {"   ", " _ ", "   "}},
    {'/', {"   ", "  /", " / "}},
});
// clang-format on

// Returns null if the font lacks the character.
template <typename Font>
const typename Font::value_type* find_glyph(const Font& font, char character) {
  for (const auto& glyph : font) {
    if (glyph.character == character) return &glyph;
  }
  return nullptr;
}

template <typename Font>
bool font_covers(const Font& font, std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [&](char character) { return find_glyph(font, character) != nullptr; });
}

// Returns the part of the area that text of the given size occupies. It starts at the top.
Rect aligned_in(Rect area, int width, int height, Align align) {
  const Rect strip = area.rows(0, height);
  const int visible_width = std::min(width, area.width);
  if (align == Align::Left) return strip.columns(0, visible_width);
  if (align == Align::Right) return strip.last_columns(visible_width);
  return strip.middle_columns(visible_width);
}

// Returns the area of the text, or nothing if the font lacks a character or the text is too large.
std::optional<Rect> draw_in_segment_font(Canvas& canvas, Rect area, std::string_view text,
                                         Style style, Align align) {
  if (!font_covers(kSegmentFont, text)) return std::nullopt;
  std::array<std::string, kSegmentRows> rows;
  for (const char character : text) {
    const auto* glyph = find_glyph(kSegmentFont, character);
    for (int y = 0; y < kSegmentRows; ++y) rows[y] += glyph->rows[y];
  }
  const int width = static_cast<int>(rows[0].size());
  if (width > area.width || kSegmentRows > area.height) return std::nullopt;

  const Rect text_area = aligned_in(area, width, kSegmentRows, align);
  for (int y = 0; y < kSegmentRows; ++y) canvas.text(text_area.x, text_area.y + y, rows[y], style);
  return text_area;
}

// Returns the area of the text, or nothing if the font lacks a character or the text is too large.
std::optional<Rect> draw_in_pixel_font(Canvas& canvas, Rect area, std::string_view text,
                                       Style style, FontSize max_size, Align align) {
  if (!font_covers(kPixelFont, text)) return std::nullopt;
  const PixelText pixels = pixel_text_of(text);
  const int width_in_pixels = static_cast<int>(pixels[0].size());

  // A pixel is `pixel_size` columns wide and the same number of half rows tall.
  int pixel_size = static_cast<int>(max_size);
  const auto fits = [&] {
    return width_in_pixels * pixel_size <= area.width &&
           height_of(FontSize{pixel_size}) <= area.height;
  };
  while (pixel_size > 0 && !fits()) pixel_size /= 2;
  if (pixel_size == 0) return std::nullopt;

  const Rect text_area =
      aligned_in(area, width_in_pixels * pixel_size, height_of(FontSize{pixel_size}), align);
  const auto is_lit = [&](int column, int half_row) {
    const int pixel_row = half_row / pixel_size;
    return pixel_row < kFontPixelRows && pixels[pixel_row][column / pixel_size] == '#';
  };
  for (int y = 0; y < text_area.height; ++y) {
    for (int x = 0; x < text_area.width; ++x) {
      const char32_t glyph = half_blocks(is_lit(x, 2 * y), is_lit(x, 2 * y + 1));
      if (glyph != ' ') put_block(canvas, text_area.x + x, text_area.y + y, glyph, style.fg());
    }
  }
  return text_area;
}

}  // namespace

PixelText pixel_text_of(std::string_view text) {
  PixelText pixels;
  for (const char character : text) {
    const auto* glyph = find_glyph(kPixelFont, character);
    for (int y = 0; y < kFontPixelRows; ++y) {
      if (!pixels[y].empty()) pixels[y] += ' ';
      pixels[y] += glyph != nullptr ? glyph->rows[y] : " ";
    }
  }
  return pixels;
}

Rect draw_large_text(Canvas& canvas, const Theme& theme, Rect area, std::string_view text,
                     Style style, FontSize max_size, Align align) {
  if (max_size != FontSize::Text) {
    const std::optional<Rect> text_area =
        theme.display().glyphs == Glyphs::Ascii
            ? draw_in_segment_font(canvas, area, text, style, align)
            : draw_in_pixel_font(canvas, area, text, style, max_size, align);
    if (text_area) return *text_area;
  }
  const Rect line = aligned_in(area, text_width(text), 1, align);
  if (area.height > 0) canvas.text(line.x, line.y, clipped_to_width(text, area.width), style);
  return line;
}

void put_block(Canvas& canvas, int x, int y, char32_t glyph, Color color) {
  const Style style(color);
  if (glyph == U'█') {
    canvas.put(x, y, U' ', style.with(kReverse));
  } else if (glyph == U'▀') {
    canvas.put(x, y, U'▄', style.with(kReverse));
  } else {
    canvas.put(x, y, glyph, style);
  }
}

}  // namespace blocks
