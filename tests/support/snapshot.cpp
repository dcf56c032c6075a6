// This file renders a canvas as plain text, and hashes the styles that the text cannot show.
#include "tests/support/snapshot.hpp"

#include <algorithm>

namespace blocks {
namespace {

// Returns the strongest of a colour's red, green and blue, from 0 to 255, as xterm shows it.
int strongest_channel(Color color) {
  if (color == kDefaultColor) return 0;
  if (color >= rgb(0))
    return static_cast<int>(std::max({color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF}));
  const int index = static_cast<int>(color - indexed(0));
  // The palette has 16 basic colours, a 6x6x6 colour cube, and then a ramp of greys.
  if (index < 16) return index == 0 ? 0 : 205;
  if (index >= 232) return 8 + 10 * (index - 232);
  const int cube = index - 16;
  const int step = std::max({cube / 36, cube / 6 % 6, cube % 6});
  return step == 0 ? 0 : 55 + 40 * step;
}

// Returns a character that suggests how the cell looks, or 0 if the cell's own character will do.
char32_t substitute_for(const Cell& cell) {
  // An empty well is darker than kDim, so it stays blank.
  constexpr int kDim = 50;
  constexpr int kBright = 130;
  if ((cell.style.attributes() & kReverse) != 0) {
    if (cell.glyph == U' ') return U'█';
    return cell.glyph == U'▄' ? U'▀' : 0;
  }
  if (cell.glyph != U' ') return 0;
  const int strength = strongest_channel(cell.style.bg());
  if (strength >= kBright) return U'▓';
  return strength >= kDim ? U'░' : 0;
}

// A plain blank shows only its background, so the renderer may send it with any foreground.
Style visible_style(const Cell& cell) {
  const bool blank = cell.glyph == U' ' && (cell.style.attributes() & (kReverse | kUnderline)) == 0;
  return blank ? Style(kDefaultColor, cell.style.bg()) : cell.style;
}

}  // namespace

std::string readable_text(const Canvas& canvas) {
  const auto [columns, rows] = canvas.size();
  const std::string edge = "+" + std::string(columns, '-') + "+\n";
  Canvas shaded = canvas;
  std::string text = edge;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      if (const char32_t substitute = substitute_for(canvas.at(x, y)))
        shaded.put(x, y, substitute, {});
    }
    text += "|" + shaded.line(y) + "|\n";
  }
  return text + edge;
}

// The hash is FNV-1a, taken a byte at a time so that byte order does not affect it.
std::string style_hash(const Canvas& canvas) {
  std::uint64_t hash = 0xCBF29CE484222325;
  const auto add = [&](std::uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8)
      hash = (hash ^ (value >> shift & 0xFF)) * 0x100000001B3;
  };
  for (int y = 0; y < canvas.size().rows; ++y) {
    for (int x = 0; x < canvas.size().columns; ++x) {
      const Style style = visible_style(canvas.at(x, y));
      add(style.fg());
      add(style.bg());
      add(style.attributes());
    }
  }
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[hash >> shift & 0xF];
  return digits;
}

}  // namespace blocks
