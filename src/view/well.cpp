#include "view/well.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "game/rule_sets.hpp"

namespace blocks {

void draw_walls(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Rules& rules,
                Style style, const std::string& caption) {
  const WallGlyphs& walls = theme.walls();
  const int floor = well.bottom() - 1;
  for (int y = well.y; y < floor; ++y) {
    const bool in_spawn_rows = y - well.y < rows_of(rules.spawn_rows, scale);
    canvas.put(well.x, y, in_spawn_rows ? walls.spawn_left : walls.left, style);
    canvas.put(well.right() - 1, y, in_spawn_rows ? walls.spawn_right : walls.right, style);
  }
  for (int x = well.x + 1; x < well.right() - 1; ++x) canvas.put(x, floor, walls.floor, style);
  canvas.put(well.x, floor, walls.left_corner, style);
  canvas.put(well.right() - 1, floor, walls.right_corner, style);
  if (caption.empty()) return;
  // A half-scale well is too narrow to show floor beside its caption, so the caption is the floor.
  if (scale == Scale::Half) {
    Style text_style = theme.style(Tone::Strong);
    if (theme.display().color_depth > ColorDepth::Sixteen)
      text_style = Style(text_style.fg(), theme.style(Tone::Frame).fg(), kBold);
    canvas.text(well.x, floor, clipped_to_width(centred_in(caption, well.width), well.width),
                text_style);
    return;
  }
  const std::string spaced = text_width(caption) + 4 <= well.width ? " " + caption + " " : caption;
  draw_rows(canvas, theme, {well.x, floor, well.width, 1}, {centred_row(spaced, Tone::Strong)});
}

void draw_still_well(Canvas& canvas, const Theme& theme, Scale scale, Rect well,
                     const Picture& picture, const std::string& caption) {
  picture.draw(canvas, theme, scale, {well.x + 1, well.y});
  draw_walls(canvas, theme, scale, well, picture.rules(), theme.style(Tone::Frame), caption);
}

// The garbage meter is a whole cell wide, since the thin wall may already be red as a warning.
void draw_meter(Canvas& canvas, const Theme& theme, Scale scale, Rect well, Wall wall, int from,
                int to, Tone tone) {
  const auto rows_rounded_up = [&](int blocks) {
    return (columns_of(std::min(blocks, kRows), scale) + 1) / 2;
  };
  const WallGlyphs& walls = theme.walls();
  const char32_t garbage_glyph = tone == Tone::Bad ? U'█' : U'▒';
  const char32_t progress_glyph = walls.meter != 0 ? walls.meter : walls.right;
  const char32_t glyph = wall == Wall::Left ? garbage_glyph : progress_glyph;
  const int x = wall == Wall::Left ? well.x : well.right() - 1;
  const int row_above_floor = well.bottom() - 2;
  for (int row = rows_rounded_up(from); row < rows_rounded_up(to); ++row)
    canvas.put(x, row_above_floor - row, glyph, theme.style(tone));
}

void draw_preview(Canvas& canvas, const Theme& theme, Scale scale, Point at, const Rules& rules,
                  Shape shape, Layer layer, int level) {
  Piece piece{shape};
  const auto lies_flat = [&] {
    return cells(rules, piece).back().y - cells(rules, piece).front().y <= 1;
  };
  while (!lies_flat()) ++piece.turn;
  int left = 3;
  int right = 0;
  for (const Point& p : cells(rules, piece)) {
    left = std::min(left, p.x);
    right = std::max(right, p.x);
  }
  piece.x = -left;
  piece.y = -cells(rules, piece).front().y;
  const int width = right - left + 1;
  Picture picture(rules, level);
  picture.add(piece, layer);
  picture.draw(canvas, theme, scale, {at.x + columns_of(4 - width, scale) / 2, at.y});
}

void draw_blocks(Canvas& canvas, const Theme& theme, Scale scale, Point at,
                 std::string_view drawing, Layer layer) {
  Picture picture(all_rule_sets().front());
  picture.add_drawing(drawing, 0, layer);
  picture.draw(canvas, theme, scale, at);
}

}  // namespace blocks
