// Colour arithmetic, and the nearest colour that a terminal can show.
#pragma once

#include "view/display.hpp"

namespace blocks {

// A colour in the form 0xRRGGBB.
using Rgb = std::uint32_t;
constexpr Rgb kBlack = 0x000000;
constexpr Rgb kWhite = 0xFFFFFF;

// Among the 256 indexed colours this one is always black, while a terminal may redefine colour 0.
constexpr int kBlackIndex = 16;

// Returns the colour that is `percent` of the way from `from` to `to`.
Rgb blend(Rgb from, Rgb to, int percent);

// Returns the perceived brightness, from 0 to 255.
int brightness_of(Rgb color);

// Returns an ANSI colour from 1 to 7.
int nearest_ansi(Rgb color);

// A colour, with the form that it takes at each colour depth.
struct AdaptiveColor {
  Rgb true_color = kBlack;
  // This is its index among the 256 colours. Zero means the colour nearest to `true_color`.
  int index = 0;
  // This is its index among the 16 ANSI colours.
  int ansi = 0;

  Color at(ColorDepth depth) const;
};

// Returns `color` as it looks when laid over `background` with an opacity of `percent`. The 256
// indexed colours have few faint shades, so the nearest of them would usually be a grey. At that
// depth the result is therefore the faintest colour that keeps the hue.
AdaptiveColor tint(Rgb color, Rgb background, int percent);

}  // namespace blocks
