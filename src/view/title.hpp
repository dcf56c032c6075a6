// The parts of the title screen: the logo, and a row of cards with one card for each mode.
#pragma once

#include "game/setup.hpp"
#include "view/layout.hpp"

namespace blocks {

// The logo is this many blocks tall.
constexpr int kLogoHeight = 5;
// The letters of the logo drop into place one after another, which takes this long in all.
constexpr Ms kLogoAnimationTime = 800;

// Draws the logo as it looks `age` after the animation began. It comes to rest with its top at `y`.
void draw_logo(Canvas& canvas, const Theme& theme, Scale scale, int y, Ms age);

struct ModeCard {
  const Mode* mode;
  // This is the player's best result in the mode, if there is one.
  std::optional<std::string> best;
  bool selected = false;
  // The selected card is also focused while Left and Right would change the mode.
  bool focused = false;
};

int mode_card_height(Scale scale);

// Draws the cards side by side, so that they fill the area.
void draw_mode_cards(Canvas& canvas, const Theme& theme, Scale scale, Rect area,
                     const std::vector<ModeCard>& cards);

}  // namespace blocks
