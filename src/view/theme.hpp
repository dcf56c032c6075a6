// The colours and glyphs that everything is drawn with. Text keeps the terminal's own background,
// and only wells and blocks get a background colour.
#pragma once

#include <array>
#include <vector>

#include "engine.hpp"
#include "term.hpp"
#include "view/display.hpp"

namespace blocks {

// A tone is the purpose of some text or line. The theme gives each tone a colour and a weight.
enum class Tone : std::uint8_t { Text, Dim, Strong, Accent, Good, Warn, Bad, Frame };
constexpr int kTones = 8;

// A layer is a kind of thing that a cell of a well can show. Later layers cover earlier layers.
// Some layers come in several shades, which are numbered from 0.
enum class Layer : std::uint8_t {
  // The cell is transparent, as it is around a piece preview.
  Transparent,
  // The cell is empty. Shade 1 is for the spawn rows above the well, and has no grid dot.
  Empty,
  // An empty cell is lit in a piece's colour. Each shade is brighter than the last.
  Glow,
  // The cell is part of a word in the pixel font.
  LargeText,
  // The cell is part of the ghost piece.
  Ghost,
  // The cell is a greyed-out block, such as the stack has after a top-out.
  Dead,
  // The cell is a locked block. Shade 1 sets a row of garbage apart from its neighbours.
  Locked,
  // The cell is a block that is highlighted. Each shade is closer to white than the last.
  Flash,
  // The cell holds two characters of ordinary text.
  Caption,
  // The cell is part of the falling piece.
  Falling,
};
constexpr int kLayers = 10;
constexpr int kShades = 3;

// How one cell of a well is drawn.
struct Paint {
  // These are the left and right characters of the cell at normal scale.
  std::array<char32_t, 2> glyphs{' ', ' '};
  Style style{};
  // At half scale a block has no room for glyphs, and is drawn in this one colour.
  Color half_scale_color = kDefaultColor;
  // If this is true, the glyphs and the underline draw the block's right and bottom edges.
  // Otherwise they are a pattern that fills the block.
  bool has_edges = false;
  bool has_left_edge = false;
};

// The glyphs for the walls and floor of a well.
struct WallGlyphs {
  char32_t left;
  char32_t right;
  // These two glyphs continue the walls beside the spawn rows.
  char32_t spawn_left;
  char32_t spawn_right;
  char32_t floor;
  char32_t left_corner;
  char32_t right_corner;
  // This glyph replaces the wall where a meter has filled it. If it is 0, only the colour changes.
  char32_t meter;
};

// A Theme is a set of lookup tables, computed once from the display, the settings and the rules.
// A `cell` parameter is a value from a Board: kEmpty, a piece's colour, kStone or kGarbage.
class Theme {
 public:
  Theme(Display display, const Settings& settings, const Rules& rules);

  Style style(Tone tone) const { return tones_[static_cast<int>(tone)]; }
  // Returns the style for text in a piece's colour.
  Style piece_text_style(int cell) const { return piece_text_styles_[cell]; }
  bool has_level_colors() const { return paints_.size() > 1; }
  // The level matters only if the theme's colours change by level.
  const Paint& paint(Layer layer, int cell = kEmpty, int shade = 0, int level = 0) const {
    return paints_[level % paints_.size()][static_cast<int>(layer)][cell][shade];
  }
  const WallGlyphs& walls() const { return walls_; }

  const Display& display() const { return display_; }
  bool shows_ghost() const { return shows_ghost_; }
  bool shows_effects() const { return shows_effects_; }
  bool shakes_well() const { return shakes_well_; }

 private:
  using PaintTable = std::array<std::array<std::array<Paint, kShades>, kGarbage + 1>, kLayers>;

  Display display_;
  std::array<Style, kTones> tones_;
  std::array<Style, kGarbage + 1> piece_text_styles_;
  // There is a table for each level's colours, or a single table if the colours do not change.
  std::vector<PaintTable> paints_;
  WallGlyphs walls_{};
  bool shows_ghost_;
  bool shows_effects_;
  bool shakes_well_;
};

}  // namespace blocks
