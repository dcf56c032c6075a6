// Charts that scale their axes to fit their data, and horizontal bars.
#pragma once

#include <functional>

#include "view/widgets.hpp"

namespace blocks {

// Block characters divide a row into eight steps, so heights in a chart are in eighths of a row.
constexpr int kEighthsPerRow = 8;

// Returns the character for the lowest row of a bar of this height.
constexpr char32_t bar_glyph(int eighths) {
  return std::u32string_view(U" ▁▂▃▄▅▆▇█")[std::min(eighths, kEighthsPerRow)];
}

// The data and the labels of a chart.
struct ChartData {
  enum class Kind {
    // The values are joined by slopes and the best value is gold. The y axis starts at the
    // lowest value.
    Trend,
    // Each value is a separate bar, and the y axis starts at zero.
    Bars,
  };

  Kind kind = Kind::Trend;
  std::vector<std::int64_t> values{};
  // This function formats a value for the y axis.
  std::function<std::string(std::int64_t)> format_value{};
  // These labels go under the two ends of the x axis.
  std::string first_label{};
  std::string last_label{};
  // The best value of a trend is its highest, unless this is set, as it is for times.
  bool lowest_is_best = false;
};

// If there are more values than columns, the earliest values are left out.
void draw_chart(Canvas& canvas, const Theme& theme, Rect area, const ChartData& chart);

// Draws a horizontal bar that fills the fraction `value / max_value` of the area, from the left.
// Any positive value gets at least one column.
void draw_bar(Canvas& canvas, Rect area, std::int64_t value, std::int64_t max_value, Style style);

}  // namespace blocks
