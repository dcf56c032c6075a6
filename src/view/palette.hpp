// The colours of the seven pieces.
#pragma once

#include "engine.hpp"
#include "view/color.hpp"

namespace blocks {

struct PieceColors {
  AdaptiveColor falling;
  AdaptiveColor locked;
};

// A palette has the colours of the pieces in the order I, O, T, S, Z, J, L.
using Palette = std::array<PieceColors, kShapes>;

// Returns the palette that the settings name, or else the theme's default palette. Any colours
// that the player has set for single pieces replace the palette's.
Palette palette_for(ThemeChoice theme, const Settings& settings);

// Under Look::ByLevel a level has two colours, and a piece has one of three kinds of block. A
// framed block is white, with edges in the first colour.
enum class BlockKind { Framed, FirstColor, SecondColor };
BlockKind block_kind_of(Shape shape);

// The colours repeat after this many levels.
constexpr int kLevelPalettes = 10;
Palette level_palette(int level, bool light_background);

}  // namespace blocks
