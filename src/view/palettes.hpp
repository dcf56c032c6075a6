// The colours of the seven pieces.
#pragma once

#include "engine.hpp"
#include "view/color.hpp"

namespace blocks {

struct Shades {
  Hue bright;  // while it falls
  Hue deep;    // once it has settled
};
using Palette = std::array<Shades, kShapes>;

// The chosen palette, or the theme's own, with any colours that the player has set.
Palette palette_for(ThemeChoice theme, const Settings& settings);

}  // namespace blocks
