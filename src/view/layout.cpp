#include "view/layout.hpp"

#include <algorithm>

namespace blocks {
namespace {

constexpr int kWidePanel = 18;
constexpr int kNarrowPanel = 13;
constexpr int kGap = 2;

int width_needed(const Rules& rules, Scale scale, int sides) {
  const int well = well_size(rules, scale).width;
  if (sides == 2) return 2 * (well + columns_of(4, scale) + kGap);
  return scale == Scale::Large ? well + 2 * (kWidePanel + kGap) : well;
}

void place_solo(Layout& layout, int columns) {
  Rect& well = layout.wells[0];
  const int spare = columns - well.width;
  well.x = spare / 2;
  if (const int width = std::min(spare / 2 - kGap, kWidePanel); width >= kWidePanel - 2) {
    layout.left = {well.x - kGap - width, well.y, width, well.height};
    layout.panels[0] = {well.right() + kGap, well.y, width, well.height};
  } else if (spare > kNarrowPanel) {
    const int only = std::min(spare - 1, kWidePanel);
    well.x = (spare - 1 - only) / 2;
    layout.panels[0] = {well.right() + 1, well.y, only, well.height};
  }
}

void place_versus(Layout& layout, int columns) {
  const Rect well = layout.wells[0];
  const int panel = std::min(columns / 2 - well.width - kGap,
                             std::max(kNarrowPanel, columns_of(4, layout.scale)));
  const int side = well.width + 1 + panel;
  const int between = std::min(columns - 2 * side - 1, 3);
  for (int i = 0; i < 2; ++i) {
    const int x = (columns - 2 * side - between) / 2 + i * (side + between);
    layout.wells[i] = {x, well.y, well.width, well.height};
    layout.panels[i] = {x + well.width + 1, well.y, panel, well.height};
  }
}

}  // namespace

Rect well_size(const Rules& rules, Scale scale) {
  return {0, 0, columns_of(rules.width, scale) + 2, rows_of(kRows, scale) + 1};
}

Size smallest_window(int sides) { return {sides == 2 ? 40 : 30, 13}; }

Layout lay_out(Size window, const Rules& rules, int sides) {
  Layout layout;
  for (const Scale scale : {Scale::Normal, Scale::Large}) {
    const bool tall_enough = well_size(rules, scale).height <= window.rows;
    if (tall_enough && width_needed(rules, scale, sides) <= window.columns) layout.scale = scale;
  }
  Rect& well = layout.wells[0] = well_size(rules, layout.scale);
  well.y = std::max(window.rows - well.height - 1, 0) / 2;
  layout.status_row = std::min(well.bottom(), window.rows - 1);
  (sides == 2 ? place_versus : place_solo)(layout, window.columns);
  return layout;
}

}  // namespace blocks
