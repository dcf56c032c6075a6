// Where the parts of the title screen go, in a window that has room for the mode cards.
#pragma once

#include "view/layout.hpp"

namespace blocks {

struct TitleMetrics {
  int min_window_rows;
  Scale scale;
  int max_width;
  // This many extra blank rows go above the prompt, above the cards and above the options.
  int gap;
  int rows_per_item;
  int gap_above_hints;
};

// Returns the most spacious metrics that fit the window, or null if there is no room for cards.
const TitleMetrics* title_metrics_for(Size window);

struct TitleLayout {
  Rect logo;
  Rect prompt;
  Rect cards;
  Rect description;
  Rect options;
  Rect links;
  Rect link_description;
  Rect key_hints;
};

TitleLayout lay_out_title(Size window, const TitleMetrics& metrics);

// Returns the height of the frame around a list of options.
int title_options_height(int item_count, const TitleMetrics& metrics);

}  // namespace blocks
