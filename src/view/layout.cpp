#include "view/layout.hpp"

#include <algorithm>

namespace blocks {
namespace {

constexpr int frame_for(Scale previews) { return columns_of(4, previews) + 2; }
constexpr int kLeastFigures = 9;  // columns, for a panel that has any

int width_needed(const Rules& rules, Scale scale, int sides) {
  const int well = well_size(rules, scale).width;
  if (scale == Scale::Large) return sides * (well + 2 * (frame_for(scale) + 2));
  return sides == 1 ? well : sides * (well + 2 * frame_for(Scale::Half));
}

// Shares a strip of the window between a well and its two panels.
SideLayout place(Rect strip, Rect well, Scale scale, int wanted_left) {
  const int spare = strip.width - well.width;
  const int gap = spare >= 2 * (frame_for(scale) + 2) ? 1 : 0;
  const int room = spare - 2 * gap;
  int right = room / 2;
  if (room - right < wanted_left) {
    const bool full_size = room - frame_for(scale) >= std::min(wanted_left, kLeastFigures + 2);
    right = frame_for(full_size ? scale : Scale::Half);
  }
  right = std::max(right, frame_for(Scale::Half));
  const int left = room - right;
  if (left < frame_for(Scale::Half)) {
    const int only = spare >= frame_for(Scale::Half) ? frame_for(Scale::Half) : 0;
    well.x = strip.x + (spare - only) / 2;
    return {{}, well, {well.right(), well.y, only, well.height}};
  }
  well.x = strip.x + left + gap;
  return {
      {strip.x, well.y, left, well.height}, well, {well.right() + gap, well.y, right, well.height}};
}

}  // namespace

Rect well_size(const Rules& rules, Scale scale) {
  return {0, 0, columns_of(rules.width, scale) + 2, rows_of(kRows, scale) + 1};
}

Size smallest_window(int sides) { return {sides == 1 ? 30 : 40, 13}; }

Layout lay_out(Size window, const Rules& rules, int sides) {
  Layout layout;
  for (const Scale scale : {Scale::Normal, Scale::Large}) {
    const bool tall_enough = well_size(rules, scale).height <= window.rows;
    if (tall_enough && width_needed(rules, scale, sides) <= window.columns) layout.scale = scale;
  }
  Rect well = well_size(rules, layout.scale);
  well.y = std::max(window.rows - well.height - 1, 0) / 2;
  layout.status_row = std::min(well.bottom(), window.rows - 1);
  if (sides == 1) {
    layout.sides[0] = place({0, 0, window.columns, 0}, well, layout.scale, 16);
    return layout;
  }
  // Side by side, each takes what its frames need, and they part by a column or two if they can.
  const int half = window.columns / 2;
  const int most = well.width + 2 * (frame_for(layout.scale) + 3);
  const int snug = well.width + frame_for(layout.scale) + frame_for(Scale::Half);
  const int width = half >= most - 6 ? std::min(half, most) : std::min(half, snug);
  const int apart = std::min((half - width + 1) / 2, 2);
  const int wanted_left = width >= most - 6 ? 0 : frame_for(Scale::Half);
  for (int side = 0; side < 2; ++side) {
    const int x = side == 0 ? half - apart - width : half + apart;
    SideLayout& placed = layout.sides[side] =
        place({x, 0, width, 0}, well, layout.scale, wanted_left);
    if (width == snug && width < most - 6) {
      placed.left.width = frame_for(Scale::Half);
      placed.well.x = placed.left.right();
      placed.right = {placed.well.right(), well.y, frame_for(layout.scale), well.height};
    }
  }
  return layout;
}

Layout lay_out_race(Size window, const Rules& rules) {
  const Scale own = lay_out(window, rules, 1).scale;
  const auto beside = [&](Scale scale) {
    Rect well = well_size(rules, scale);
    Layout layout = lay_out({window.columns - well.width - 1, window.rows}, rules, 1);
    Rect& next = layout.sides[0].right;
    next.width = std::min(next.width, frame_for(layout.scale) + 4);
    well.x = next.right();
    well.y = next.bottom() - well.height;
    layout.sides[1].well = well;
    layout.rival_scale = scale;
    return layout;
  };
  const Layout alike = beside(own);
  return alike.scale == own && alike.sides[0].left.width >= kLeastFigures ? alike
                                                                          : beside(Scale::Half);
}

Scale scale_for_pages(Size window) {
  if (window.columns >= 150 && window.rows >= 46) return Scale::Large;
  return window.columns >= 72 && window.rows >= 23 ? Scale::Normal : Scale::Half;
}

}  // namespace blocks
