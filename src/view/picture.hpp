// A Picture says what each cell of a well shows, whatever the scale at which it is drawn.
#pragma once

#include "view/layout.hpp"

namespace blocks {

// One cell of a Picture.
struct Tile {
  // A hint's outline and a puzzle's target are marks on top of the tile's layer.
  enum Mark : std::uint8_t {
    kLeftEdge = 1,
    kRightEdge = 2,
    kBottomEdge = 4,
    kHighlighted = 8,
    kTarget = 16
  };

  Layer layer = Layer::Transparent;
  // This cell value gives the colour. A Caption tile holds its Tone here instead.
  std::uint8_t cell = kEmpty;
  // This is the shade of the layer. A LargeText tile holds a bit for each of its lit quarters here
  // instead, in reading order.
  std::uint8_t shade = 0;
  // A theme may colour the tile by this level.
  std::uint8_t level = 0;
  std::uint8_t marks = 0;
  // This cell value gives the colour of the marks.
  std::uint8_t mark_color = kEmpty;
  // A Caption has two characters in each tile, or one wide character and a 0.
  std::array<char32_t, 2> text{};

  bool has(Mark mark) const { return (marks & mark) != 0; }
  bool has_wide_character() const { return layer == Layer::Caption && text[1] == 0; }
  bool operator==(const Tile&) const = default;
};

class Picture {
 public:
  // A new picture is transparent. Its blocks have the colours of `level`, if colours change by
  // level.
  explicit Picture(const Rules& rules, int level = 0) : rules_(&rules), level_(level) {}
  static Picture empty_well(const Rules& rules, int level = 0);

  const Rules& rules() const { return *rules_; }
  int width() const { return rules_->width; }

  // ---- These functions skip any tile that is outside the well or already has a higher layer ----

  void add(Point at, Layer layer, int cell, int shade = 0);
  void add(const Board& board, Layer layer);
  void add(const Piece& piece, Layer layer);
  // Adds a drawn board, in the notation of parse_drawing(), with its first row at `top`.
  void add_drawing(std::string_view drawing, int top, Layer layer);
  // Adds centred text, with two columns of it in each tile. Combining marks are left out.
  void add_caption(int y, std::string_view text, Tone tone);
  // Adds centred text in the large font. Each of its pixels is a quarter of a tile or a whole tile.
  enum class Pixel { Quarter, Whole };
  void add_large_text(int y, std::string_view text, int cell, Pixel pixel);

  // ---- These functions mark tiles. Call them last, as any layer but the ghost erases marks ----

  void add_outline(const std::array<Point, 4>& points, Shape shape);
  // The next piece's target has a ring in each tile, and a later piece's has a dot.
  void add_target(const std::array<Point, 4>& points, Shape shape, bool is_next);
  // Makes a tile stand out at half scale, where there is no room for an outline.
  void mark(Point at) { tiles_[at.y][at.x].marks |= Tile::kHighlighted; }

  // Makes the top rows transparent, whatever they hold.
  void erase_top_rows(int count) {
    std::fill_n(tiles_.begin(), count, std::array<Tile, kColumns>{});
  }

  // `corner` is the picture's top left corner on the canvas. If the canvas already shows a
  // `previous` picture there, only the tiles that differ from it are drawn.
  void draw(Canvas& canvas, const Theme& theme, Scale scale, Point corner,
            const Picture* previous = nullptr) const;

 private:
  bool contains(Point at) const { return at.y >= 0 && at.y < kRows && at.x >= 0 && at.x < width(); }
  Tile* tile_to_cover(Point at, Layer layer);
  void draw_tile(Canvas& canvas, const Theme& theme, Scale scale, Point corner, Point at) const;

  const Rules* rules_;
  int level_;
  std::array<std::array<Tile, kColumns>, kRows> tiles_{};
};

}  // namespace blocks
