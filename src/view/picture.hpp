// What each cell of a well shows, apart from how large it is drawn.
#pragma once

#include "view/layout.hpp"

namespace blocks {

struct Tile {
  enum Edge : std::uint8_t { kLeftEdge = 1, kRightEdge = 2, kBelow = 4, kInside = 8, kTarget = 16 };

  Layer layer = Layer::Nothing;
  std::uint8_t cell = kEmpty;     // as on the board; for a Caption, its Tone
  std::uint8_t level = 0;         // for Lettering, a bit for each quarter in reading order
  std::uint8_t edges = 0;         // of an outline
  std::uint8_t outline = kEmpty;  // whose colour that has
  std::array<char16_t, 2> text{};
};

class Picture {
 public:
  explicit Picture(const Rules& rules) : rules_(&rules) {}  // clear, with nothing behind it
  static Picture empty_well(const Rules& rules);
  int width() const { return rules_->width; }

  // Each of these leaves alone a cell that has a higher layer, or is outside.
  void add(Point at, Layer layer, int cell, int level = 0);
  void add(const Board& board, Layer layer);
  void add(const Piece& piece, Layer layer);
  void add_rows(std::string_view rows, int top, Layer layer);  // in the letters of a board
  void add_caption(int y, std::string_view text, Tone tone);   // centred, two letters to a cell
  // In the large font, centred, with a pixel a quarter of a cell, or a whole one.
  enum class Pixel { Quarter, Whole };
  void add_lettering(int y, std::string_view text, int cell, Pixel pixel);

  void outline(const std::array<Point, 4>& points, Shape shape);  // after all of those
  // Where a piece is to go: shaded if it is the next one, and else with a spot in each cell.
  enum class Due { Next, Later };
  void target(const std::array<Point, 4>& points, Shape shape, Due due);
  void mark(Point at) {
    tiles_[at.y][at.x].edges |= Tile::kInside;
  }  // as an outline is at half size

  const Tile& at(Point p) const { return tiles_[p.y][p.x]; }
  void restore(Point p, const Tile& tile) { tiles_[p.y][p.x] = tile; }
  bool contains(Point p) const { return p.y >= 0 && p.y < kRows && p.x >= 0 && p.x < width(); }

  // With the picture's top left corner at a place on the canvas.
  void draw(Canvas& canvas, const Theme& theme, Scale scale, Point corner) const;
  void draw_tile(Canvas& canvas, const Theme& theme, Scale scale, Point corner, Point p) const;

 private:
  Tile* open_to(Point at, Layer layer);

  const Rules* rules_;
  std::array<std::array<Tile, kColumns>, kRows> tiles_{};
};

}  // namespace blocks
