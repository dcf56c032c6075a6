#include "screens/title_layout.hpp"

#include <algorithm>

#include "view/title.hpp"

namespace blocks {

const TitleMetrics* title_metrics_for(Size window) {
  // clang-format off
  static constexpr std::array<TitleMetrics, 6> kMetrics = {{
      // rows  scale        width  gap  per item  above hints
      {  58,   Scale::Large,  189,   2,        2,           3},
      {  54,   Scale::Large,  189,   2,        1,           2},
      {   0,   Scale::Large,  189,   1,        1,           2},
      {  27,   Scale::Normal,  91,   1,        1,           1},
      {  24,   Scale::Normal,  91,   0,        1,           1},
      {   0,   Scale::Normal,  91,   0,        1,           0}}};
  // clang-format on
  for (const TitleMetrics& metrics : kMetrics) {
    if (metrics.scale == scale_for_pages(window) && window.rows >= metrics.min_window_rows)
      return &metrics;
  }
  return nullptr;
}

int title_options_height(int item_count, const TitleMetrics& metrics) {
  constexpr int kBorderRows = 2;
  const int item_gap = metrics.rows_per_item - 1;
  return item_count * metrics.rows_per_item + item_gap + kBorderRows;
}

TitleLayout lay_out_title(Size window, const TitleMetrics& metrics) {
  constexpr int kMaxOptions = 4;
  constexpr int kOptionsWidth = 62;
  const int panel_height = title_options_height(kMaxOptions, metrics);
  const int logo_height = rows_of(kLogoHeight, metrics.scale);
  const int card_height = mode_card_height(metrics.scale);
  const int wide_gap = metrics.gap + 1;
  // The prompt, the links, the two descriptions and the key hints each take one row.
  constexpr int kTextRows = 5;
  const int height = logo_height + card_height + panel_height + kTextRows + 2 * wide_gap +
                     metrics.gap + metrics.gap_above_hints;
  const int width = std::min(Rect::of(window).inset(1, 0).width, metrics.max_width);

  // The top row of the window is left for notices.
  Rect area = Rect::of(window).last_rows(window.rows - 1).middle_rows(height);
  TitleLayout layout;
  layout.logo = area.take_top(logo_height);
  area.take_top(wide_gap);
  layout.prompt = area.take_top(1);
  area.take_top(wide_gap);
  layout.cards = area.take_top(card_height).middle_columns(width);
  layout.description = area.take_top(1);
  area.take_top(metrics.gap);
  layout.options = area.take_top(panel_height).middle_columns(kOptionsWidth);
  layout.links = area.take_top(1).middle_columns(width);
  layout.link_description = area.take_top(1);
  layout.key_hints = area.take_bottom(1);
  return layout;
}

}  // namespace blocks
