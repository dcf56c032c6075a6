// The colours and glyphs for everything, worked out once from the display, settings and rule set.
// Text keeps the terminal's own background, and wells and blocks are painted on it.
#pragma once

#include <array>

#include "engine.hpp"
#include "term.hpp"
#include "view/display.hpp"

namespace blocks {

enum class Tone : std::uint8_t { Text, Dim, Strong, Accent, Good, Warn, Bad, Frame };
constexpr int kTones = 8;

// What a cell of a well can show. Later layers cover earlier ones.
enum class Layer : std::uint8_t {
  Nothing,  // outside any well
  Empty,    // level 1 is above the well proper, and has no dot
  Glow,     // light of a piece's colour, brighter with each level
  Lettering,
  Ghost,
  Dead,
  Settled,  // level 1 is a shade apart, for rows that would otherwise run together
  Flash,
  Caption,
  Falling,
};
constexpr int kLayers = 10;
constexpr int kLevels = 3;

struct Paint {
  std::array<char32_t, 2> glyphs{' ', ' '};
  Style style{};
  Color solid = kDefaultColor;  // for a half-height block, which has no room for a pattern
  bool edged = false;  // its glyphs and underline are its right and lower edges, not a pattern
};

struct Walls {
  char32_t left, right, above_left, above_right, floor, left_corner, right_corner;
  char32_t meter;  // takes a wall's place as it fills; 0 if the colour alone changes
};

class Theme {
 public:
  Theme(Display display, const Settings& settings, const Rules& rules);

  Style style(Tone tone) const { return tones_[static_cast<int>(tone)]; }
  Style ink(int cell) const { return inks_[cell]; }  // text in a piece's colour
  const Paint& paint(Layer layer, int cell = kEmpty, int level = 0) const {
    return paints_[static_cast<int>(layer)][cell][level];
  }
  const Walls& walls() const { return walls_; }

  const Display& display() const { return display_; }
  bool ghost() const { return ghost_; }
  bool effects() const { return effects_; }
  bool shakes() const { return shakes_; }

 private:
  Display display_;
  std::array<Style, kTones> tones_;
  std::array<Style, kGarbage + 1> inks_;
  std::array<std::array<std::array<Paint, kLevels>, kGarbage + 1>, kLayers> paints_;
  Walls walls_;
  bool ghost_;
  bool effects_;
  bool shakes_;
};

}  // namespace blocks
