#include "view/piece_counts.hpp"

#include "formats/notation.hpp"
#include "view/font.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

// This is the order in which the NES lists the pieces.
constexpr std::array kCountedShapes = {Shape::T, Shape::J, Shape::Z, Shape::O,
                                       Shape::S, Shape::L, Shape::I};

std::string count_text(const PieceCounts& counts, Shape shape) {
  return std::to_string(counts.dealt[static_cast<int>(shape)]);
}

// Returns the largest scale at which a piece fits in `space` with a gap to its right and below it.
// Returns nothing if the piece has to be a letter.
std::optional<Scale> icon_scale_for(const Theme& theme, Rect space) {
  for (const Scale scale : {Scale::Normal, Scale::Half}) {
    const bool legible = scale != Scale::Half || theme.display().glyphs != Glyphs::Ascii;
    if (legible && columns_of(4, scale) < space.width && rows_per_preview(scale) <= space.height)
      return scale;
  }
  return std::nullopt;
}

void draw_icon(Canvas& canvas, const Theme& theme, Rect area, std::optional<Scale> scale,
               const Rules& rules, Shape shape, int level) {
  if (scale) {
    draw_preview(canvas, theme, *scale, {area.x, area.y}, rules, shape, Layer::Locked, level);
  } else {
    canvas.put(area.x, area.y, letter_of(shape), theme.style(Tone::Dim));
  }
}

}  // namespace

std::optional<PieceCounts> piece_counts_of(const Game& game, int level) {
  if (game.nes() == nullptr) return std::nullopt;
  return PieceCounts{game.stats().dealt, level};
}

void draw_piece_count_list(Canvas& canvas, const Theme& theme, Rect area, const Rules& rules,
                           const PieceCounts& counts) {
  constexpr int kMinCountWidth = 3;
  const int max_row_height = area.height / kShapes;
  if (max_row_height == 0 || area.width <= kMinCountWidth) return;
  const std::optional<Scale> scale =
      icon_scale_for(theme, {0, 0, area.width - kMinCountWidth, max_row_height});
  const int row_height = scale ? rows_per_preview(*scale) : 1;
  const FontSize font = scale == Scale::Normal ? FontSize::Small : FontSize::Text;
  const Style count_style = theme.style(font == FontSize::Text ? Tone::Strong : Tone::Dim);
  if (area.height > kShapes * row_height) area.take_top(1);
  for (const Shape shape : kCountedShapes) {
    Rect row = area.take_top(row_height);
    const Rect icon = row.take_left(scale ? columns_of(4, *scale) : 1);
    draw_icon(canvas, theme, icon, scale, rules, shape, counts.level);
    draw_large_text(canvas, theme, row, count_text(counts, shape), count_style, font, Align::Right);
  }
}

void draw_piece_count_row(Canvas& canvas, const Theme& theme, Rect area, const Rules& rules,
                          const PieceCounts& counts) {
  const int column_width = area.width / kShapes;
  const std::optional<Scale> scale = icon_scale_for(theme, {0, 0, column_width, area.height - 1});
  const int icon_width = scale ? columns_of(4, *scale) : 1;
  const int icon_height = scale ? rows_per_preview(*scale) : 1;
  area = area.middle_columns(kShapes * column_width).middle_rows(icon_height + 1);
  for (const Shape shape : kCountedShapes) {
    Rect column = area.take_left(column_width);
    draw_icon(canvas, theme, column.take_top(icon_height).middle_columns(icon_width), scale, rules,
              shape, counts.level);
    draw_rows(canvas, theme, column, {centred_row(count_text(counts, shape), Tone::Strong)});
  }
}

TextRows piece_count_rows(const PieceCounts& counts) {
  TextRows rows;
  for (const Shape shape : kCountedShapes)
    rows.push_back(stat_row(letter_of(shape) + std::string(" pieces"), count_text(counts, shape)));
  return rows;
}

}  // namespace blocks
