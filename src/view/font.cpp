#include "view/font.hpp"

#include "base/encoding.hpp"

namespace blocks {
namespace {

// clang-format off
constexpr std::string_view kCharacters = "0123456789.:,-+ABCDEFGHIJKLMNOPQRSTUVWXYZ?";
constexpr std::array<std::string_view, 5> kShapesOfThem = {
    "###| # |###|###|# #|###|###|###|###|###| | | |  |   |"
    " # |## | ##|## |###|###| ##|# #|###|  #|# #|#  |#   #|"
    "#  #| ## |## | ## |## | ##|###|# #|#   #|#   #|# #|# #|###|## |",
    "# #|## |  #|  #|# #|#  |#  |  #|# #|# #| |#| |  | # |"
    "# #|# #|#  |# #|#  |#  |#  |# #| # |  #|# #|#  |## ##|"
    "## #|#  #|# #|#  #|# #|#  | # |# #|#   #|#   #|# #|# #|  #|  #|",
    "# #| # |###| ##|###|###|###|  #|###|###| | | |##|###|"
    "###|## |#  |# #|## |## |# #|###| # |  #|## |#  |# # #|"
    "# ##|#  #|## |#  #|## | # | # |# #| # # |# # #| # | # | # | # |",
    "# #| # |#  |  #|  #|  #|# #|  #|# #|  #| |#|#|  | # |"
    "# #|# #|#  |# #|#  |#  |# #|# #| # |# #|# #|#  |#   #|"
    "#  #|#  #|#  |# # |# #|  #| # |# #| # # |## ##|# #| # |#  |   |",
    "###|###|###|###|  #|###|###|  #|###|###|#| |#|  |   |"
    "# #|## | ##|## |###|#  | ##|# #|###| # |# #|###|#   #|"
    "#  #| ## |#  | # #|# #|## | # |###|  #  |#   #|# #| # |###| # |",
};

// Without half blocks, figures are drawn as on a calculator.
constexpr std::string_view kFigures = "0123456789.:-";
constexpr std::array<std::string_view, 3> kSegments = {
    " _ ,   , _ , _ ,   , _ , _ , _ , _ , _ , , ,   ,",
    "| |,  |, _|, _|,|_|,|_ ,|_ ,  |,|_|,|_|, ,., _ ,",
    "|_|,  |,|_ , _|,  |, _|,|_|,  |,|_|, _|,.,.,   ,",
};
// clang-format on

std::string_view nth(std::string_view row, std::size_t index, char end) {
  for (; index > 0; --index) take_until(row, end);
  return take_until(row, end);
}

// Each character's rows, cut out once, since a frame asks for dozens.
const std::vector<std::array<std::string_view, 5>>& shapes() {
  static const auto cut = [] {
    std::vector<std::array<std::string_view, 5>> all(kCharacters.size());
    for (std::size_t i = 0; i < 5 * all.size(); ++i)
      all[i / 5][i % 5] = nth(kShapesOfThem[i % 5], i / 5, '|');
    return all;
  }();
  return cut;
}

Rect placed(Rect area, int width, int height, Align align) {
  const int spare = std::max(area.width - width, 0);
  return {area.x + (align == Align::Left    ? 0
                    : align == Align::Right ? spare
                                            : spare / 2),
          area.y, std::min(width, area.width), height};
}

std::optional<Rect> draw_segments(Canvas& canvas, Rect area, std::string_view text, Style style,
                                  Align align) {
  if (text.find_first_not_of(kFigures) != std::string_view::npos) return std::nullopt;
  std::array<std::string, 3> rows;
  for (const char c : text) {
    for (int y = 0; y < 3; ++y) rows[y] += nth(kSegments[y], kFigures.find(c), ',');
  }
  if (std::ssize(rows[0]) > area.width || area.height < 3) return std::nullopt;
  const Rect taken = placed(area, static_cast<int>(rows[0].size()), 3, align);
  for (int y = 0; y < 3; ++y) canvas.text(taken.x, taken.y + y, rows[y], style);
  return taken;
}

std::optional<Rect> draw_pixels(Canvas& canvas, Rect area, std::string_view text, Style style,
                                int most, Align align) {
  const Lettering rows = lettering_of(text);
  const int pixels = static_cast<int>(rows[0].size());
  int size = most;
  while (size > 0 && (pixels * size > area.width || height_of(FontSize{size}) > area.height))
    size /= 2;
  if (size == 0) return std::nullopt;
  const Rect taken = placed(area, pixels * size, height_of(FontSize{size}), align);
  const auto lit = [&](int x, int half_row) {
    return half_row / size < 5 && rows[half_row / size][x / size] == '#';
  };
  for (int y = 0; y < taken.height; ++y) {
    for (int x = 0; x < taken.width; ++x) {
      const char32_t glyph = half_blocks(lit(x, 2 * y), lit(x, 2 * y + 1));
      if (glyph != ' ') put_block(canvas, taken.x + x, taken.y + y, glyph, style.fg());
    }
  }
  return taken;
}

bool in_font(std::string_view text) {
  return text.find_first_not_of(std::string(kCharacters) + " ") == std::string_view::npos;
}

}  // namespace

Lettering lettering_of(std::string_view text) {
  Lettering rows;
  for (const char& c : text) {
    const std::size_t index = kCharacters.find(c);
    for (int y = 0; y < 5; ++y) {
      if (&c != text.data()) rows[y] += ' ';
      rows[y] += index == std::string_view::npos ? " " : shapes()[index][y];
    }
  }
  return rows;
}

void put_block(Canvas& canvas, int x, int y, char32_t glyph, Color color) {
  const char32_t rest = glyph == U'█' ? U' ' : glyph == U'▀' ? U'▄' : 0;
  canvas.put(x, y, rest != 0 ? rest : glyph, Style(color).with(rest != 0 ? kReverse : kPlain));
}

Rect draw_large(Canvas& canvas, const Theme& theme, Rect area, std::string_view text, Style style,
                FontSize most, Align align) {
  std::optional<Rect> taken;
  if (most != FontSize::Text && in_font(text)) {
    taken = theme.display().glyphs == Glyphs::Ascii
                ? draw_segments(canvas, area, text, style, align)
                : draw_pixels(canvas, area, text, style, static_cast<int>(most), align);
  }
  if (taken) return *taken;
  const Rect line = placed(area, text_width(text), 1, align);
  if (area.height > 0) canvas.text(line.x, line.y, clipped(text, area.width), style);
  return line;
}

}  // namespace blocks
