// The colours and glyphs for everything, worked out once from the display, settings and rule set.
// Text keeps the terminal's own background, and blocks are painted on it.
#pragma once

#include <array>

#include "engine.hpp"
#include "term.hpp"
#include "view/display.hpp"

namespace blocks {

enum class Tone { Text, Dim, Strong, Accent, Good, Bad, Frame };

// Later layers cover earlier ones.
enum class Layer : std::uint8_t { Empty, Flash, Ghost, Hint, Dead, Settled, Falling };

struct Tile {
  Layer layer = Layer::Empty;
  std::uint8_t cell = kEmpty;  // as on the board
  bool operator==(const Tile&) const = default;
};

struct Paint {
  std::array<char32_t, 2> glyphs{' ', ' '};
  Style style{};
  Color solid = kDefaultColor;  // for a half-height block, which has no room for a pattern
};

struct Walls {
  char32_t left, right, above, floor, left_corner, right_corner;
};

class Theme {
 public:
  Theme(Display display, const Settings& settings, const Rules& rules);

  Style style(Tone tone) const { return tones_[static_cast<int>(tone)]; }
  const Paint& paint(Tile tile) const { return paints_[static_cast<int>(tile.layer)][tile.cell]; }
  const Walls& walls() const { return walls_; }

  const Display& display() const { return display_; }
  bool ghost() const { return ghost_; }
  bool effects() const { return effects_; }
  bool shakes() const { return shakes_; }

 private:
  Display display_;
  std::array<Style, 7> tones_;
  std::array<std::array<Paint, kGarbage + 1>, 7> paints_;
  Walls walls_;
  bool ghost_;
  bool effects_;
  bool shakes_;
};

}  // namespace blocks
