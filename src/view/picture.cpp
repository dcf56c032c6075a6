#include "view/picture.hpp"

#include <algorithm>

#include "formats/notation.hpp"
#include "view/font.hpp"
#include "view/palette.hpp"

namespace blocks {
namespace {

bool is_block(Layer layer) { return layer >= Layer::Dead && layer != Layer::Caption; }

const Paint& paint_of(const Theme& theme, const Tile& tile) {
  const bool is_text = tile.layer == Layer::LargeText || tile.layer == Layer::Caption;
  return is_text ? theme.paint(tile.layer)
                 : theme.paint(tile.layer, tile.cell, tile.shade, tile.level);
}

// In many fonts '▀' and '█' leave a thin gap above them. A background colour never does, so where
// the terminal allows it the same shape is drawn with the two colours swapped.
Cell gapless_cell(const Theme& theme, char32_t glyph, Color foreground, Color background) {
  const bool can_swap = background != kDefaultColor && foreground != kDefaultColor &&
                        theme.display().glyphs == Glyphs::Unicode &&
                        theme.display().color_depth > ColorDepth::Sixteen;
  if (can_swap && glyph == U'▀') return {U'▄', Style(background, foreground)};
  if (can_swap && glyph == U'█') return {U' ', Style(background, foreground)};
  return {glyph, Style(foreground, background)};
}

// A hint is paler than its piece where possible, so that it is not mistaken for the ghost.
Color hint_color(const Theme& theme, const Tile& tile) {
  if (theme.display().light_background) return theme.piece_text_style(tile.mark_color).fg();
  return theme.paint(Layer::Flash, tile.mark_color, 1, tile.level).half_scale_color;
}

// Returns white on a dark background and black on a light one. No ghost has this colour.
Color contrasting_color(const Display& display) {
  constexpr AdaptiveColor kOnDark = {kWhite, 0, kAnsiBrightWhite};
  constexpr AdaptiveColor kOnLight = {kBlack, kBlackIndex, kAnsiBlack};
  return (display.light_background ? kOnLight : kOnDark).at(display.color_depth);
}

// ---- Half scale, where each character shows two tiles, one above the other ----

Color half_tile_color(const Theme& theme, const Tile& tile) {
  const Display& display = theme.display();
  if (tile.has(Tile::kHighlighted)) {
    const bool is_hint = tile.mark_color != kEmpty && !tile.has(Tile::kTarget);
    if (is_hint && display.color_depth > ColorDepth::Sixteen) return hint_color(theme, tile);
    return contrasting_color(display);
  }
  if (tile.layer == Layer::LargeText) return theme.piece_text_style(tile.cell).fg();
  return paint_of(theme, tile).half_scale_color;
}

// Without colour, a ghost or a hint drawn as a half block would be mistaken for the stack. So they
// are drawn as punctuation.
char32_t colorless_glyph(const Tile& upper, const Tile& lower) {
  const bool highlighted = upper.has(Tile::kHighlighted) || lower.has(Tile::kHighlighted);
  // A ghost that shares a character with a highlight is left out, or it would look highlighted too.
  const auto is_faint = [&](const Tile& tile) {
    if (highlighted) return tile.has(Tile::kHighlighted);
    return tile.layer == Layer::Ghost || tile.layer == Layer::LargeText;
  };
  // The four glyphs stand for neither tile, the upper tile, the lower tile, and both.
  const std::u32string_view glyphs = highlighted ? U" ^o8" : U" '.:";
  return glyphs[(is_faint(upper) ? 1 : 0) + (is_faint(lower) ? 2 : 0)];
}

Cell cell_for_tile_pair(const Theme& theme, const Tile& upper, const Tile& lower) {
  const Color upper_color = half_tile_color(theme, upper);
  const Color lower_color = half_tile_color(theme, lower);
  const bool upper_shows = is_block(upper.layer) || upper_color != kDefaultColor;
  const bool lower_shows = is_block(lower.layer) || lower_color != kDefaultColor;
  if (!upper_shows && !lower_shows) return {colorless_glyph(upper, lower), {}};
  if (upper_shows && lower_shows && upper_color == lower_color) {
    const bool block = is_block(std::max(upper.layer, lower.layer));
    return {block ? U'█' : U' ', Style(upper_color, upper_color)};
  }
  // The more important tile is the glyph, since an ASCII terminal may show only the glyph.
  const auto is_important = [](const Tile& tile) {
    return is_block(tile.layer) || tile.has(Tile::kHighlighted);
  };
  const bool lower_can_be_background =
      lower_color != kDefaultColor && (is_important(upper) || !is_important(lower));
  if (upper_shows && (!lower_shows || lower_can_be_background))
    return gapless_cell(theme, U'▀', upper_color, lower_color);
  return {U'▄', Style(lower_color, upper_color)};
}

// ---- Normal and large scale, where each tile is several characters ----

// One character's place in a tile that is `size` characters wide and half as many tall.
struct TilePart {
  int size;
  int x;
  int y;

  bool in_last_column() const { return x == size - 1; }
  bool in_last_row() const { return y == size / 2 - 1; }
  // Returns 0 in the tile's left half and 1 in its right half.
  int half() const { return 2 * x / size; }
};

// A Cell cannot hold a wide character, so draw_tile() writes that over the blanks from here.
Cell caption_cell(const Theme& theme, const Tile& tile, TilePart part, Color background) {
  const Style tone = theme.style(static_cast<Tone>(tile.cell));
  const bool starts_half = part.y == 0 && part.x % (part.size / 2) == 0;
  return {starts_half && !tile.has_wide_character() ? tile.text[part.half()] : U' ',
          Style(tone.fg(), background, tone.attributes())};
}

Cell large_text_cell(const Theme& theme, const Tile& tile, TilePart part, Color background) {
  const auto is_lit = [&](int half_row) {
    const int quarter = 2 * (2 * half_row / part.size) + part.half();
    return (tile.shade >> quarter & 1) != 0;
  };
  const char32_t glyph = half_blocks(is_lit(2 * part.y), is_lit(2 * part.y + 1));
  return gapless_cell(theme, glyph, theme.piece_text_style(tile.cell).fg(), background);
}

// The ghost is a faint fill in its piece's colour, so the next piece's target is the opposite: an
// empty ring with no hue. The ghost's background shows through the ring when the two line up.
Cell ring_cell(const Theme& theme, TilePart part, Color background) {
  const Color color =
      background == kDefaultColor ? kDefaultColor : contrasting_color(theme.display());
  std::u32string_view row = U"()";
  if (part.size > 2) row = part.in_last_row() ? U"╰──╯" : U"╭──╮";
  return {row[part.x], Style(color, background, kBold)};
}

Cell target_cell(const Theme& theme, const Tile& tile, TilePart part, const Paint& paint) {
  const Color background = paint.style.bg();
  if (tile.has(Tile::kHighlighted)) return ring_cell(theme, part, background);
  if (tile.layer == Layer::Ghost) return {paint.glyphs[part.x % 2], paint.style};
  // A later target's dot has the colour that its piece has in the queue.
  const Color foreground = theme.paint(Layer::Falling, tile.mark_color).half_scale_color;
  if (part.size == 2) return {part.x == 0 ? U'▗' : U'▖', Style(foreground, background)};
  const bool in_dot = part.in_last_row() && part.x > 0 && !part.in_last_column();
  return gapless_cell(theme, in_dot ? U'█' : U' ', foreground, background);
}

Cell outline_cell(const Theme& theme, const Tile& tile, TilePart part, Color background) {
  const bool can_underline = theme.display().glyphs == Glyphs::Unicode;
  const bool on_bottom_edge = tile.has(Tile::kBottomEdge) && part.in_last_row();
  char32_t glyph = on_bottom_edge && !can_underline ? U'_' : U' ';
  if (tile.has(Tile::kRightEdge) && part.in_last_column()) glyph = U'▕';
  if (tile.has(Tile::kLeftEdge) && part.x == 0) glyph = U'▏';
  const int attributes = on_bottom_edge && can_underline ? kBold | kUnderline : kBold;
  const Color color = theme.has_level_colors() ? hint_color(theme, tile)
                                               : theme.piece_text_style(tile.mark_color).fg();
  return {glyph, Style(color, background, attributes)};
}

Cell cell_for_tile(const Theme& theme, const Tile& tile, TilePart part) {
  const Paint& paint = paint_of(theme, tile);
  const Color background = paint.style.bg();
  if (tile.layer == Layer::Caption) return caption_cell(theme, tile, part, background);
  if (tile.layer == Layer::LargeText) return large_text_cell(theme, tile, part, background);
  if (tile.marks != 0 && !is_block(tile.layer)) {
    if (tile.has(Tile::kTarget)) return target_cell(theme, tile, part, paint);
    return outline_cell(theme, tile, part, background);
  }
  if (paint.has_edges) {
    // The glyphs and the underline draw the block's right and lower edges.
    const Style style = part.in_last_row() ? paint.style : Style(paint.style.fg(), background);
    if (part.in_last_column()) return {paint.glyphs[1], style};
    if (paint.has_left_edge && part.x == 0) return {U'▏', style};
    return {part.in_last_row() ? paint.glyphs[0] : U' ', style};
  }
  // An empty tile has one dot, in its lower right corner.
  const bool in_corner = part.in_last_column() && part.in_last_row();
  if (tile.layer == Layer::Empty && !in_corner) return {U' ', paint.style};
  return {paint.glyphs[part.x % 2], paint.style};
}

}  // namespace

Picture Picture::empty_well(const Rules& rules, int level) {
  Picture picture(rules, level);
  for (int y = 0; y < kRows; ++y) {
    const bool above_well = y < rules.spawn_rows;
    const Tile empty{.layer = Layer::Empty, .shade = static_cast<std::uint8_t>(above_well)};
    std::fill_n(picture.tiles_[y].begin(), rules.width, empty);
  }
  return picture;
}

// Returns null if the place is outside the well, or if its tile has a higher layer.
Tile* Picture::tile_to_cover(Point at, Layer layer) {
  return contains(at) && tiles_[at.y][at.x].layer <= layer ? &tiles_[at.y][at.x] : nullptr;
}

void Picture::add(Point at, Layer layer, int cell, int shade) {
  Tile* tile = tile_to_cover(at, layer);
  if (tile == nullptr) return;
  tile->layer = layer;
  tile->cell = static_cast<std::uint8_t>(cell);
  tile->shade = static_cast<std::uint8_t>(shade);
  tile->level = static_cast<std::uint8_t>(level_ % kLevelPalettes);
  if (layer != Layer::Ghost) tile->marks = 0;
}

void Picture::add(const Board& board, Layer layer) {
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < width(); ++x) {
      if (board[y][x] != kEmpty) add({x, y}, layer, board[y][x], y % 2);
    }
  }
}

void Picture::add(const Piece& piece, Layer layer) {
  for (const Point& point : cells(*rules_, piece)) add(point, layer, cell_of(piece.shape));
}

void Picture::add_drawing(std::string_view drawing, int top, Layer layer) {
  int y = top;
  for (const std::vector<int>& row : parse_drawing(drawing)) {
    for (int x = 0; x < std::ssize(row); ++x) {
      if (row[x] != kEmpty) add({x, y}, layer, row[x], y % 2);
    }
    ++y;
  }
}

void Picture::add_caption(int y, std::string_view text, Tone tone) {
  int column = std::max(2 * width() - text_width(text), 0) / 2;
  const auto add_column = [&](char32_t c) {
    if (Tile* tile = tile_to_cover({column / 2, y}, Layer::Caption)) {
      if (tile->layer != Layer::Caption || tile->has_wide_character())
        *tile = {
            .layer = Layer::Caption, .cell = static_cast<std::uint8_t>(tone), .text = {' ', ' '}};
      tile->text[column % 2] = c;
    }
    ++column;
  };
  while (!text.empty()) {
    const char32_t c = take_char(text);
    const int columns = char_width(c);
    // Each tile is drawn by itself, so a wide character must not straddle two.
    if (columns == 2 && column % 2 == 1) add_column(' ');
    if (columns != 0) add_column(columns < 0 ? U'?' : c);
    if (columns == 2) add_column(0);
  }
}

// The coordinates in this function count half tiles.
void Picture::add_large_text(int y, std::string_view text, int cell, Pixel pixel) {
  const PixelText pixels = pixel_text_of(text);
  const int pixel_size = pixel == Pixel::Whole ? 2 : 1;
  const int height = pixel_size * static_cast<int>(pixels.size());
  const int length = pixel_size * static_cast<int>(pixels[0].size());
  const int left = (2 * width() - length) / 2;
  for (int row = 0; row < height; ++row) {
    for (int x = std::max(left, 0); x < left + length; ++x) {
      if (pixels[row / pixel_size][(x - left) / pixel_size] != '#') continue;
      Tile* tile = tile_to_cover({x / 2, y + row / 2}, Layer::LargeText);
      if (tile == nullptr) continue;
      if (tile->layer != Layer::LargeText)
        *tile = {Layer::LargeText, static_cast<std::uint8_t>(cell)};
      tile->shade |= 1 << (2 * (row % 2) + x % 2);
    }
  }
}

// A terminal can underline a character but not overline it, so the outline's top edge is the bottom
// edge of the tile above.
void Picture::add_outline(const std::array<Point, 4>& points, Shape shape) {
  const auto in_piece = [&](Point point) {
    return std::find(points.begin(), points.end(), point) != points.end();
  };
  const auto add_mark = [&](Point point, Tile::Mark mark) {
    Tile* tile = tile_to_cover(point, Layer::Ghost);
    if (tile == nullptr) return;
    tile->marks |= mark;
    tile->level = static_cast<std::uint8_t>(level_ % kLevelPalettes);
    tile->mark_color = cell_of(shape);
  };
  for (const Point& point : points) {
    add(point, Layer::Glow, cell_of(shape), 1);
    add_mark(point, Tile::kHighlighted);
    if (!in_piece({point.x - 1, point.y})) add_mark(point, Tile::kLeftEdge);
    if (!in_piece({point.x + 1, point.y})) add_mark(point, Tile::kRightEdge);
    if (!in_piece({point.x, point.y + 1})) add_mark(point, Tile::kBottomEdge);
    const Point above = {point.x, point.y - 1};
    if (contains(above) && !in_piece(above) && !tiles_[above.y][above.x].has(Tile::kHighlighted))
      add_mark(above, Tile::kBottomEdge);
  }
}

void Picture::add_target(const std::array<Point, 4>& points, Shape shape, bool is_next) {
  for (const Point& point : points) {
    Tile* tile = tile_to_cover(point, Layer::Ghost);
    if (tile == nullptr) continue;
    tile->marks = Tile::kTarget | (is_next ? Tile::kHighlighted : 0);
    tile->mark_color = cell_of(shape);
  }
}

void Picture::draw(Canvas& canvas, const Theme& theme, Scale scale, Point corner,
                   const Picture* previous) const {
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < width(); ++x) {
      const Tile& tile = tiles_[y][x];
      const bool already_drawn = previous != nullptr && previous->tiles_[y][x] == tile;
      if (tile.layer != Layer::Transparent && !already_drawn)
        draw_tile(canvas, theme, scale, corner, {x, y});
    }
  }
}

void Picture::draw_tile(Canvas& canvas, const Theme& theme, Scale scale, Point corner,
                        Point at) const {
  const int left = corner.x + columns_of(at.x, scale);
  const int top = corner.y + rows_of(at.y, scale);
  const auto put = [&](int x, int y, const Cell& cell) {
    canvas.put(left + x, top + y, static_cast<char32_t>(cell.glyph), cell.style);
  };
  if (scale == Scale::Half) {
    const int upper_row = at.y - at.y % 2;
    put(0, 0, cell_for_tile_pair(theme, tiles_[upper_row][at.x], tiles_[upper_row + 1][at.x]));
    return;
  }
  const Tile& tile = tiles_[at.y][at.x];
  const int size = columns_of(1, scale);
  for (int y = 0; y < size / 2; ++y) {
    for (int x = 0; x < size; ++x) put(x, y, cell_for_tile(theme, tile, {size, x, y}));
  }
  if (tile.has_wide_character()) {
    std::string character;
    append_char(character, tile.text[0]);
    canvas.text(left, top, character, cell_for_tile(theme, tile, {size, 0, 0}).style);
  }
}

}  // namespace blocks
