#include "view/layout.hpp"

#include <algorithm>

namespace blocks {
namespace {

// A panel needs this many columns to show any statistics.
constexpr int kMinStatsPanelWidth = 9;
// A solo game has its statistics in the left panel, which gets this many columns if possible.
constexpr int kPreferredStatsPanelWidth = 16;

constexpr int kMinSidePanelWidth = preview_frame_width(Scale::Half);

int min_window_width(const Rules& rules, Scale scale, int sides) {
  const int well_width = well_size(rules, scale).width;
  if (scale == Scale::Large) return sides * (well_width + 2 * padded_frame_width(scale));
  if (sides == 1) return well_width;
  return sides * (well_width + 2 * kMinSidePanelWidth);
}

Scale largest_scale_for(Size window, const Rules& rules, int sides) {
  for (const Scale scale : {Scale::Large, Scale::Normal}) {
    const Size needed = {min_window_width(rules, scale, sides), well_size(rules, scale).height};
    if (fits_in(needed, window)) return scale;
  }
  return Scale::Half;
}

// The wells and the status line below them are centred together.
Rect strip_for_wells(Size window, int well_height) {
  return Rect::of(window).middle_rows(well_height + 1).take_top(well_height);
}

// The two panels share `total_width` equally, unless the left panel would then be narrower than
// it prefers. In that case the right panel gets just enough for its previews.
int right_panel_width(int total_width, Scale scale, int preferred_left_width) {
  const int equal_share = total_width / 2;
  if (total_width - equal_share >= preferred_left_width)
    return std::max(equal_share, kMinSidePanelWidth);
  const int min_left_width = std::min(preferred_left_width, kMinStatsPanelWidth + 2);
  const bool full_size_previews = total_width - preview_frame_width(scale) >= min_left_width;
  return preview_frame_width(full_size_previews ? scale : Scale::Half);
}

// Splits a strip of the window, as tall as the well, into a well and its two panels.
SideLayout split_side(Rect strip, int well_width, Scale scale, int preferred_left_width) {
  const int free_width = strip.width - well_width;
  const int gap = free_width >= 2 * padded_frame_width(scale) ? 1 : 0;
  const int panels_width = free_width - 2 * gap;
  const int left_width =
      panels_width - right_panel_width(panels_width, scale, preferred_left_width);

  SideLayout side;
  if (left_width >= kMinSidePanelWidth) {
    side.left = strip.take_left(left_width);
    strip.take_left(gap);
    side.well = strip.take_left(well_width);
    strip.take_left(gap);
  } else {
    // There is no room for the left panel, and perhaps none for the right panel either.
    const int right_width = free_width >= kMinSidePanelWidth ? kMinSidePanelWidth : 0;
    strip = strip.middle_columns(well_width + right_width);
    side.well = strip.take_left(well_width);
  }
  side.right = strip;
  return side;
}

// Puts two sides next to each other in the middle of a strip of the window.
std::array<SideLayout, 2> split_versus(Rect strip, int well_width, Scale scale) {
  constexpr int kMaxExtraPanelWidth = 3;
  constexpr int kMaxGapFromCentre = 2;
  // At the full width both panels have full-size previews. At the compact width only the queue has.
  const int full_width = well_width + 2 * preview_frame_width(scale);
  const int compact_width = well_width + preview_frame_width(scale) + kMinSidePanelWidth;

  Rect left_half = strip.take_left(strip.width / 2);
  Rect right_half = strip;
  const bool full = left_half.width >= full_width;
  const int width =
      std::min(left_half.width, full ? full_width + 2 * kMaxExtraPanelWidth : compact_width);
  const int gap = std::min((left_half.width - width + 1) / 2, kMaxGapFromCentre);
  left_half.take_right(gap);
  right_half.take_left(gap);

  const auto split = [&](Rect area) {
    if (full) return split_side(area, well_width, scale, 0);
    if (width < compact_width) return split_side(area, well_width, scale, kMinSidePanelWidth);
    SideLayout side;
    side.left = area.take_left(kMinSidePanelWidth);
    side.well = area.take_left(well_width);
    side.right = area;
    return side;
  };
  return {split(left_half.take_right(width)), split(right_half.take_left(width))};
}

// Returns the size of the opponents' block: two rows of small wells, or a list if there is no
// scale.
OpponentsLayout opponents_block(const Rules& rules, int count, std::optional<Scale> scale) {
  constexpr int kListWidth = 15;
  constexpr int kRowsOfWells = 2;
  if (!scale) return {.area = {0, 0, kListWidth, count}, .columns = 1, .tile = {kListWidth, 1}};
  const Size tile = {columns_of(rules.width, *scale) + 2, rows_of(kSmallWellRows, *scale) + 1};
  const int columns = (count + kRowsOfWells - 1) / kRowsOfWells;
  return {{0, 0, columns * (tile.columns - 1) + 1, kRowsOfWells * tile.rows}, scale, columns, tile};
}

// The player's own well has the size that it has in a solo game. The opponents are drawn as large
// as the rest of the window allows.
Layout lay_out_many(Size window, const Rules& rules, int sides) {
  const auto min_own_width = [&](Scale scale) {
    const int panel = scale == Scale::Large ? padded_frame_width(scale) : kMinSidePanelWidth;
    return well_size(rules, scale).width + 2 * panel;
  };
  const OpponentsLayout list = opponents_block(rules, sides - 1, std::nullopt);
  Layout layout;
  for (const Scale scale : {Scale::Normal, Scale::Large}) {
    const Size needed = {min_own_width(scale) + list.area.width, well_size(rules, scale).height};
    if (fits_in(needed, window)) layout.scale = scale;
  }
  const Rect well = well_size(rules, layout.scale);
  layout.opponents = list;
  for (const Scale scale : {Scale::Half, Scale::Normal}) {
    const OpponentsLayout block = opponents_block(rules, sides - 1, scale);
    if (block.area.height <= well.height &&
        min_own_width(layout.scale) + block.area.width <= window.columns)
      layout.opponents = block;
  }

  constexpr int kGapsAroundWell = 2;
  Rect& block = layout.opponents.area;
  const int full_own_width = well.width + 2 * padded_frame_width(layout.scale) + kGapsAroundWell;
  Rect strip = strip_for_wells(window, well.height);
  strip = strip.middle_columns(std::min(strip.width, full_own_width + block.width));
  block = strip.take_right(block.width).middle_rows(block.height);
  layout.sides[0] = split_side(strip, well.width, layout.scale, kMinSidePanelWidth);
  layout.status_row = std::min(strip.bottom(), window.rows - 1);
  return layout;
}

Layout race_layout_at(Size window, const Rules& rules, Scale opponent_scale) {
  constexpr int kMaxGapBeforeOpponent = 4;
  const Rect opponent_well = well_size(rules, opponent_scale);
  Layout layout = lay_out({window.columns - opponent_well.width - 1, window.rows}, rules, 1);
  Rect& queue_panel = layout.sides[0].right;
  queue_panel.width =
      std::min(queue_panel.width, preview_frame_width(layout.scale) + kMaxGapBeforeOpponent);
  layout.sides[1].well =
      queue_panel.columns(queue_panel.width, opponent_well.width).last_rows(opponent_well.height);
  layout.race_opponent_scale = opponent_scale;
  return layout;
}

}  // namespace

Rect well_size(const Rules& rules, Scale scale) {
  return {0, 0, columns_of(rules.width, scale) + 2, rows_of(kRows, scale) + 1};
}

Size min_window_size(int sides) { return {sides == 1 ? 30 : 40, 13}; }

Rect OpponentsLayout::tile_of(int index) const {
  return {area.x + index % columns * (tile.columns - 1), area.y + index / columns * tile.rows,
          tile.columns, tile.rows};
}

Layout lay_out(Size window, const Rules& rules, int sides) {
  if (sides > 2) return lay_out_many(window, rules, sides);
  Layout layout;
  layout.scale = largest_scale_for(window, rules, sides);
  const Rect well = well_size(rules, layout.scale);
  const Rect strip = strip_for_wells(window, well.height);
  layout.status_row = std::min(strip.bottom(), window.rows - 1);
  if (sides == 1) {
    layout.sides[0] = split_side(strip, well.width, layout.scale, kPreferredStatsPanelWidth);
  } else {
    layout.sides = split_versus(strip, well.width, layout.scale);
  }
  return layout;
}

Layout lay_out_race(Size window, const Rules& rules) {
  const Scale solo_scale = largest_scale_for(window, rules, 1);
  const Layout equal_wells = race_layout_at(window, rules, solo_scale);
  const bool fits =
      equal_wells.scale == solo_scale && equal_wells.sides[0].left.width >= kMinStatsPanelWidth;
  return fits ? equal_wells : race_layout_at(window, rules, Scale::Half);
}

Scale scale_for_pages(Size window) {
  constexpr Size kMinLargeWindow = {150, 46};
  constexpr Size kMinNormalWindow = {72, 23};
  if (fits_in(kMinLargeWindow, window)) return Scale::Large;
  return fits_in(kMinNormalWindow, window) ? Scale::Normal : Scale::Half;
}

}  // namespace blocks
