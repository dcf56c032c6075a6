// The title screen's parts: the logo, and a card for each mode.
#pragma once

#include "game/setup.hpp"
#include "view/layout.hpp"

namespace blocks {

constexpr int kLogoRows = 5;  // in blocks
constexpr Ms kLogoFall = 800;

// Its letters drop into place in turn, and from kLogoFall on it is at rest.
void draw_logo(Canvas& canvas, const Theme& theme, Scale scale, int y, Ms age);

struct ModeCard {
  const Mode* mode;
  std::string best;
  Tone tone = Tone::Frame;
};
int card_height(Scale scale);
void draw_cards(Canvas& canvas, const Theme& theme, Scale scale, Rect area,
                const std::vector<ModeCard>& cards);

}  // namespace blocks
