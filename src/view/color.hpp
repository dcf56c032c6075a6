// Colours as red, green and blue, and the nearest that a terminal has.
#pragma once

#include "engine.hpp"
#include "view/display.hpp"

namespace blocks {

using Rgb = std::uint32_t;  // 0xRRGGBB
constexpr Rgb kBlack = 0x000000;
constexpr Rgb kWhite = 0xFFFFFF;

Rgb mixed(Rgb from, Rgb to, int percent);
int brightness_of(Rgb color);  // from 0 to 255

// One colour at each depth.
struct Hue {
  Rgb hex = kBlack;
  int index = 0;  // of the 256; 0 for whichever is nearest
  int basic = 0;  // of the 16

  Color at(Depth depth) const;
};

// A colour that shows through faintly. The 256 have few tints, so there it is the faintest that
// keeps the hue, where the nearest would be a grey.
Hue tint(Rgb color, Rgb behind, int percent);

int nearest_basic(Rgb color);  // from 1 to 7

// The colours of the seven pieces.

struct Shades {
  Hue bright;  // while it falls
  Hue deep;    // once it has settled
};
using Palette = std::array<Shades, kShapes>;

// The chosen palette, or the theme's own, with any colours that the player has set.
Palette palette_for(ThemeChoice theme, const Settings& settings);

}  // namespace blocks
