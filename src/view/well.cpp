#include "view/well.hpp"

#include <algorithm>

namespace blocks {
namespace {

// Two blocks in one character, one above the other.
void put_halves(Canvas& canvas, const Theme& theme, Point at, Tile upper, Tile lower) {
  // A flash, ghost or hint with no colour of its own would pass for a block, so it becomes a mark.
  const auto faint = [&](Tile tile) {
    const bool outline = tile.layer > Layer::Empty && tile.layer <= Layer::Hint;
    return outline && theme.paint(tile).solid == kDefaultColor;
  };
  const bool top = upper.layer != Layer::Empty && !faint(upper);
  const bool bottom = lower.layer != Layer::Empty && !faint(lower);
  const Color above = theme.paint(upper).solid;
  const Color below = theme.paint(lower).solid;
  if (top && bottom && above == below) {
    canvas.put(at.x, at.y, U'█', Style(above, above));
  } else if (top && (!bottom || below != kDefaultColor)) {
    canvas.put(at.x, at.y, U'▀', Style(above, bottom ? below : kDefaultColor));
  } else if (bottom) {
    canvas.put(at.x, at.y, U'▄', Style(below, top ? above : kDefaultColor));
  } else {
    const std::u32string_view marks =
        std::max(upper.layer, lower.layer) == Layer::Hint ? U" ^o8" : U" '.:";
    canvas.put(at.x, at.y, marks[(faint(upper) ? 1 : 0) + (faint(lower) ? 2 : 0)], {});
  }
}

}  // namespace

void Picture::add(const Board& board, Layer layer) {
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < rules_->width; ++x) {
      if (board[y][x] != kEmpty) add({x, y}, {layer, static_cast<std::uint8_t>(board[y][x])});
    }
  }
}

void Picture::add(const Piece& piece, Layer layer) {
  for (const Point& p : cells(*rules_, piece))
    add(p, {layer, static_cast<std::uint8_t>(cell_of(piece.shape))});
}

void Picture::add(Point at, Tile tile) {
  if (at.y >= 0 && at.y < kRows && tiles_[at.y][at.x].layer <= tile.layer)
    tiles_[at.y][at.x] = tile;
}

void Picture::draw(Canvas& canvas, const Theme& theme, Scale scale, Point at,
                   const Picture* shown) const {
  const int across = columns_of(1, scale);
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < rules_->width; ++x) {
      if (tiles_[y][x] == (shown == nullptr ? Tile{} : shown->tiles_[y][x])) continue;
      const Point corner = {at.x + x * across, at.y + rows_of(y, scale)};
      if (scale == Scale::Half)
        put_halves(canvas, theme, corner, tiles_[y & ~1][x], tiles_[y | 1][x]);
      const Paint& paint = theme.paint(tiles_[y][x]);
      for (int i = 0; i < across * rows_of(1, scale); ++i) {
        canvas.put(corner.x + i % across, corner.y + i / across, paint.glyphs[i % 2], paint.style);
      }
    }
  }
}

void draw_walls(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Rules& rules,
                Tone tone, const std::string& caption) {
  const Walls& walls = theme.walls();
  const Style style = theme.style(tone);
  const int floor = well.bottom() - 1;
  for (int y = well.y; y < floor; ++y) {
    const bool above = y - well.y < rows_of(rules.spawn_rows, scale);
    canvas.put(well.x, y, above ? walls.above : walls.left, style);
    canvas.put(well.right() - 1, y, above ? walls.above : walls.right, style);
  }
  for (int x = well.x + 1; x < well.right() - 1; ++x) canvas.put(x, floor, walls.floor, style);
  canvas.put(well.x, floor, walls.left_corner, style);
  canvas.put(well.right() - 1, floor, walls.right_corner, style);
  if (caption.empty()) return;
  const std::string spaced = text_width(caption) + 4 <= well.width ? " " + caption + " " : caption;
  draw_rows(canvas, theme, {well.x, floor, well.width, 1}, {centred(spaced, Tone::Strong)});
}

void draw_meter(Canvas& canvas, const Theme& theme, Scale scale, Rect well, int from, int to,
                Tone tone) {
  const auto rows = [&](int blocks) {
    return (columns_of(std::min(blocks, kRows), scale) + 1) / 2;
  };
  for (int row = rows(from); row < rows(to); ++row) {
    canvas.put(well.x, well.bottom() - 2 - row, tone == Tone::Bad ? U'█' : U'▒', theme.style(tone));
  }
}

void draw_preview(Canvas& canvas, const Theme& theme, Scale scale, Point at, const Rules& rules,
                  Shape shape, Layer layer) {
  Piece piece{shape};
  const auto height = [&] { return cells(rules, piece).back().y - cells(rules, piece).front().y; };
  while (height() > 1) ++piece.turn;
  int left = 3;
  int right = 0;
  for (const Point& p : cells(rules, piece)) {
    left = std::min(left, p.x);
    right = std::max(right, p.x);
  }
  piece.x = -left;
  piece.y = -cells(rules, piece).front().y;
  const int width = right - left + 1;
  Picture picture(rules);
  picture.add(piece, layer);
  picture.draw(canvas, theme, scale, {at.x + columns_of(4 - width, scale) / 2, at.y});
}

}  // namespace blocks
