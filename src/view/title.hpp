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

// A card shows this text in place of a best result if its mode has none.
constexpr std::string_view kNoBest = "-";

struct ModeCard {
  const Mode* mode;
  // This is the player's best time or score, or kNoBest.
  std::string best;
  // This is the tone of the card's frame. Only the selected card has a tone other than the default.
  Tone tone = Tone::Frame;

  bool has_best() const { return best != kNoBest; }
  bool selected() const { return tone != Tone::Frame; }
};

int mode_card_height(Scale scale);

// Draws the cards side by side, so that they fill the area.
void draw_mode_cards(Canvas& canvas, const Theme& theme, Scale scale, Rect area,
                     const std::vector<ModeCard>& cards);

}  // namespace blocks
