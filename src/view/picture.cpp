#include "view/picture.hpp"

#include <algorithm>

#include "view/font.hpp"

namespace blocks {
namespace {

bool is_block(Layer layer) { return layer >= Layer::Dead && layer != Layer::Caption; }

bool is_written(Layer layer) { return layer == Layer::Lettering || layer == Layer::Caption; }

const Paint& paint_of(const Theme& theme, const Tile& tile) {
  return is_written(tile.layer) ? theme.paint(tile.layer)
                                : theme.paint(tile.layer, tile.cell, tile.level);
}

// In many fonts an upper half or a whole block leaves a seam above it. Backgrounds never do.
Cell seamless(const Theme& theme, char32_t glyph, Color ink, Color behind) {
  const bool can = behind != kDefaultColor && ink != kDefaultColor &&
                   theme.display().glyphs == Glyphs::Unicode &&
                   theme.display().depth > Depth::Sixteen;
  if (can && glyph == U'▀') return {U'▄', Style(behind, ink)};
  return can && glyph == U'█' ? Cell{U' ', Style(behind, ink)} : Cell{glyph, Style(ink, behind)};
}

// For a place that a piece should go to. It must not pass for that piece's ghost.
Color marking(const Theme& theme, const Tile& tile) {
  const bool pale = theme.display().depth > Depth::Sixteen && !theme.display().light;
  return pale ? theme.paint(Layer::Flash, tile.outline, 1).solid : theme.ink(tile.outline).fg();
}

// Two blocks in one character, one above the other.
void put_halves(Canvas& canvas, const Theme& theme, Point at, const Tile& upper,
                const Tile& lower) {
  const auto hinted = [](const Tile& tile) { return (tile.edges & Tile::kInside) != 0; };
  const auto stands_out = [&](const Tile& tile) { return is_block(tile.layer) || hinted(tile); };
  const auto color = [&](const Tile& tile) {
    if (hinted(tile) && tile.outline != kEmpty && theme.display().depth > Depth::Sixteen)
      return marking(theme, tile);
    if (hinted(tile) && theme.display().depth != Depth::None)
      return indexed(theme.display().light ? 0 : 15);
    if (tile.layer == Layer::Lettering) return theme.ink(tile.cell).fg();
    return paint_of(theme, tile).solid;
  };
  const Color above = color(upper);
  const Color below = color(lower);
  const bool top = is_block(upper.layer) || above != kDefaultColor;
  const bool bottom = is_block(lower.layer) || below != kDefaultColor;
  if (top && bottom && above == below) {
    canvas.put(at.x, at.y, is_block(std::max(upper.layer, lower.layer)) ? U'█' : U' ',
               Style(above, above));
  } else if (top &&
             (!bottom || (below != kDefaultColor && (stands_out(upper) || !stands_out(lower))))) {
    const Cell cell = seamless(theme, U'▀', above, bottom ? below : kDefaultColor);
    canvas.put(at.x, at.y, static_cast<char32_t>(cell.glyph), cell.style);
  } else if (bottom) {
    canvas.put(at.x, at.y, U'▄', Style(below, top ? above : kDefaultColor));
  } else {  // with no colour of its own, a ghost or a hint would pass for a block
    const auto faint = [&](const Tile& tile) {
      return hinted(tile) || tile.layer == Layer::Ghost || tile.layer == Layer::Lettering;
    };
    const std::u32string_view marks = hinted(upper) || hinted(lower) ? U" ^o8" : U" '.:";
    canvas.put(at.x, at.y, marks[(faint(upper) ? 1 : 0) + (faint(lower) ? 2 : 0)], {});
  }
}

// One character of a tile that is `size` characters across, and half as many down.
Cell part_of(const Theme& theme, const Tile& tile, int size, int x, int y) {
  const Paint& paint = paint_of(theme, tile);
  const Color behind = paint.style.bg();
  const bool last_column = x == size - 1;
  const bool last_row = y == size / 2 - 1;
  if (tile.layer == Layer::Caption) {
    const Style tone = theme.style(static_cast<Tone>(tile.cell));
    const bool letter = y == 0 && x % (size / 2) == 0;
    return {letter ? tile.text[2 * x / size] : u' ', Style(tone.fg(), behind, tone.attributes())};
  }
  if (tile.layer == Layer::Lettering) {
    const auto lit = [&](int half_row) {
      return (tile.level >> (2 * (2 * half_row / size) + 2 * x / size) & 1) != 0;
    };
    return seamless(theme, half_blocks(lit(2 * y), lit(2 * y + 1)), theme.ink(tile.cell).fg(),
                    behind);
  }
  if ((tile.edges & Tile::kTarget) != 0 && !is_block(tile.layer)) {
    const Color ink = theme.paint(Layer::Falling, tile.outline).solid;  // as in the queue
    if ((tile.edges & Tile::kInside) != 0) return {U'▒', Style(marking(theme, tile), behind)};
    if (tile.layer == Layer::Ghost) return {paint.glyphs[x % 2], paint.style};
    if (size == 2) return {U"▗▖"[x], Style(ink, behind)};
    return seamless(theme, last_row && x > 0 && !last_column ? U'█' : U' ', ink, behind);
  }
  if (tile.edges != 0 && !is_block(tile.layer)) {
    const bool rich = theme.display().glyphs == Glyphs::Unicode;
    const bool below = (tile.edges & Tile::kBelow) != 0 && last_row;
    const bool left = (tile.edges & Tile::kLeftEdge) != 0 && x == 0;
    const bool right = (tile.edges & Tile::kRightEdge) != 0 && last_column;
    const char32_t glyph = left ? U'▏' : right ? U'▕' : below && !rich ? U'_' : U' ';
    return {glyph, Style(theme.ink(tile.outline).fg(), behind,
                         below && rich ? kBold | kUnderline : kBold)};
  }
  if (paint.edged) {
    const Style style = last_row ? paint.style : Style(paint.style.fg(), behind);
    return {last_column ? paint.glyphs[1] : last_row ? paint.glyphs[0] : U' ', style};
  }
  if (tile.layer == Layer::Empty)
    return {last_column && last_row ? paint.glyphs[1] : U' ', paint.style};
  return {paint.glyphs[x % 2], paint.style};
}

}  // namespace

Picture Picture::empty_well(const Rules& rules) {
  Picture picture(rules);
  for (int y = 0; y < kRows; ++y) {
    const Tile empty{.layer = Layer::Empty,
                     .level = static_cast<std::uint8_t>(y < rules.spawn_rows)};
    std::fill_n(picture.tiles_[y].begin(), rules.width, empty);
  }
  return picture;
}

Tile* Picture::open_to(Point at, Layer layer) {
  return contains(at) && tiles_[at.y][at.x].layer <= layer ? &tiles_[at.y][at.x] : nullptr;
}

void Picture::add(Point at, Layer layer, int cell, int level) {
  Tile* tile = open_to(at, layer);
  if (tile == nullptr) return;
  const std::uint8_t edges = layer == Layer::Ghost ? tile->edges : 0;  // an outline shows through
  *tile = {layer, static_cast<std::uint8_t>(cell), static_cast<std::uint8_t>(level), edges,
           tile->outline};
}

void Picture::add(const Board& board, Layer layer) {
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < width(); ++x) {
      if (board[y][x] != kEmpty) add({x, y}, layer, board[y][x], y % 2);
    }
  }
}

void Picture::add(const Piece& piece, Layer layer) {
  for (const Point& p : cells(*rules_, piece)) add(p, layer, cell_of(piece.shape));
}

void Picture::add_rows(std::string_view rows, int top, Layer layer) {
  Point p{0, top};
  for (const char letter : rows) {
    const std::size_t shape = kShapeLetters.find(letter);
    if (letter == '#' || shape < kShapes)
      add(p, layer, letter == '#' ? kStone : static_cast<int>(shape) + 1, p.y % 2);
    p = letter == '/' ? Point{0, p.y + 1} : Point{p.x + 1, p.y};
  }
}

void Picture::add_caption(int y, std::string_view text, Tone tone) {
  for (int half = std::max(2 * width() - text_width(text), 0) / 2; !text.empty(); ++half) {
    const char32_t c = take_char(text);
    Tile* tile = open_to({half / 2, y}, Layer::Caption);
    if (tile == nullptr) continue;
    if (tile->layer != Layer::Caption)
      *tile = {
          .layer = Layer::Caption, .cell = static_cast<std::uint8_t>(tone), .text = {' ', ' '}};
    tile->text[half % 2] = c <= 0xFFFF && char_width(c) == 1 ? static_cast<char16_t>(c) : u'?';
  }
}

void Picture::add_lettering(int y, std::string_view text, int cell, Pixel pixel) {
  const Lettering rows = lettering_of(text);
  const int size = pixel == Pixel::Whole ? 2 : 1;
  const int across = size * static_cast<int>(rows[0].size());
  const int left = (2 * width() - across) / 2;
  for (int down = 0; down < 5 * size; ++down) {
    for (int x = left; x < left + across; ++x) {
      if (x < 0 || rows[down / size][(x - left) / size] != '#') continue;
      Tile* tile = open_to({x / 2, y + down / 2}, Layer::Lettering);
      if (tile == nullptr) continue;
      if (tile->layer != Layer::Lettering)
        *tile = {Layer::Lettering, static_cast<std::uint8_t>(cell)};
      tile->level |= 1 << (2 * (down % 2) + x % 2);
    }
  }
}

// A character has no top edge to spare, so that is the underline of the cell above.
void Picture::outline(const std::array<Point, 4>& points, Shape shape) {
  const auto within = [&](Point p) {
    return std::find(points.begin(), points.end(), p) != points.end();
  };
  const auto mark = [&](Point p, bool wanted, Tile::Edge edge) {
    Tile* tile = wanted ? open_to(p, Layer::Ghost) : nullptr;
    if (tile == nullptr) return;
    tile->edges |= edge;
    tile->outline = cell_of(shape);
  };
  for (const Point& p : points) {
    add(p, Layer::Glow, cell_of(shape), 1);
    mark(p, true, Tile::kInside);
    mark(p, !within({p.x - 1, p.y}), Tile::kLeftEdge);
    mark(p, !within({p.x + 1, p.y}), Tile::kRightEdge);
    mark(p, !within({p.x, p.y + 1}), Tile::kBelow);
    const Point above = {p.x, p.y - 1};
    mark(above, contains(above) && !within(above) && (at(above).edges & Tile::kInside) == 0,
         Tile::kBelow);
  }
}

void Picture::target(const std::array<Point, 4>& points, Shape shape, Due due) {
  for (const Point& p : points) {
    Tile* tile = open_to(p, Layer::Ghost);
    if (tile == nullptr) continue;
    tile->edges = Tile::kTarget | (due == Due::Next ? Tile::kInside : 0);
    tile->outline = cell_of(shape);
  }
}

void Picture::draw(Canvas& canvas, const Theme& theme, Scale scale, Point corner) const {
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < width(); ++x) {
      if (at({x, y}).layer != Layer::Nothing) draw_tile(canvas, theme, scale, corner, {x, y});
    }
  }
}

void Picture::draw_tile(Canvas& canvas, const Theme& theme, Scale scale, Point corner,
                        Point p) const {
  const int size = columns_of(1, scale);
  const Point first = {corner.x + p.x * size, corner.y + rows_of(p.y, scale)};
  if (scale == Scale::Half)
    return put_halves(canvas, theme, first, at({p.x, p.y & ~1}), at({p.x, p.y | 1}));
  const Tile& tile = at(p);
  if (scale == Scale::Normal && tile.edges == 0 && !is_written(tile.layer)) {  // nearly always
    const Paint& paint = theme.paint(tile.layer, tile.cell, tile.level);
    canvas.put(first.x, first.y, paint.glyphs[0], paint.style);
    return canvas.put(first.x + 1, first.y, paint.glyphs[1], paint.style);
  }
  for (int y = 0; y < size / 2; ++y) {
    for (int x = 0; x < size; ++x) {
      const Cell part = part_of(theme, tile, size, x, y);
      canvas.put(first.x + x, first.y + y, static_cast<char32_t>(part.glyph), part.style);
    }
  }
}

}  // namespace blocks
