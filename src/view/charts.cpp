#include "view/charts.hpp"

#include <algorithm>

#include "view/font.hpp"

namespace blocks {
namespace {

using ChartValues = std::span<const std::int64_t>;

// The values at the bottom and the top of the y axis.
struct AxisRange {
  std::int64_t min;
  std::int64_t max;

  // Maps a value to a height between 0 and `full_height`.
  int scaled(std::int64_t value, int full_height) const {
    return static_cast<int>((value - min) * full_height / std::max<std::int64_t>(max - min, 1));
  }
};

AxisRange axis_range_of(ChartValues values, ChartData::Kind kind) {
  const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
  return {kind == ChartData::Kind::Bars ? 0 : *lowest, *highest};
}

std::int64_t best_value(const ChartData& chart, AxisRange range) {
  return chart.lowest_is_best ? range.min : range.max;
}

// Fills column `x` upwards from the bottom of the plot, to a height of at least one eighth.
void fill_plot_column(Canvas& canvas, Rect plot, int x, int eighths, Style style) {
  int y = plot.bottom() - 1;
  for (int remaining = std::max(eighths, 1); remaining > 0; remaining -= kEighthsPerRow) {
    put_block(canvas, x, y, bar_glyph(remaining), style.fg());
    --y;
  }
}

// The area holds the labels, then a blank column, and then the line of the axis.
void draw_y_axis(Canvas& canvas, const Theme& theme, Rect area, const ChartData& chart,
                 AxisRange range) {
  constexpr int kMinHeightForMiddleTick = 9;
  const int last_row = area.height - 1;
  for (int row = 0; row <= last_row; ++row) {
    const bool is_middle = area.height >= kMinHeightForMiddleTick && row == area.height / 2;
    const bool has_tick = row == last_row || (range.min != range.max && (row == 0 || is_middle));
    if (has_tick) {
      const std::int64_t value = range.max - (range.max - range.min) * row / last_row;
      const bool is_best =
          chart.kind == ChartData::Kind::Trend && !is_middle && value == best_value(chart, range);
      canvas.text(area.x, area.y + row, right_aligned(chart.format_value(value), area.width - 2),
                  theme.style(is_best ? kBestTone : Tone::Dim));
    }
    canvas.put(area.right() - 1, area.y + row, has_tick ? U'┤' : U'│', theme.style(Tone::Frame));
  }
}

// Returns the number of columns that the bars span.
int plot_bars(Canvas& canvas, const Theme& theme, Rect plot, ChartValues values, AxisRange range) {
  const int count = static_cast<int>(values.size());
  const int spacing = plot.width / count;
  // Bars that are wide enough have a blank column between them.
  const int bar_width = spacing >= 3 ? spacing - 1 : spacing;
  for (int i = 0; i < count; ++i) {
    const Rect bar = plot.columns(i * spacing, bar_width);
    const int height = range.scaled(values[i], plot.height * kEighthsPerRow);
    for (int x = bar.x; x < bar.right(); ++x)
      fill_plot_column(canvas, plot, x, height, theme.style(Tone::Accent));
  }
  return count * spacing;
}

// Draws a bright marker for each value, and a faint slope from each marker to the next. Returns the
// number of columns that the trend spans.
int plot_trend(Canvas& canvas, const Theme& theme, Rect plot, ChartValues values, AxisRange range,
               std::int64_t best) {
  constexpr int kMinSpacingForWideMarkers = 6;
  const int count = static_cast<int>(values.size());
  const int marker_width = plot.width / count >= kMinSpacingForWideMarkers ? 2 : 1;
  const int spacing = (plot.width - marker_width) / std::max(count - 1, 1);
  const int slope_width = spacing - marker_width;
  // The lowest and highest values line up with their ticks, which are halfway up their rows.
  const auto height_at = [&](int index) {
    return kEighthsPerRow / 2 + range.scaled(values[index], (plot.height - 1) * kEighthsPerRow);
  };

  // Among equal results the earliest is the best, as it is in the scores.
  const auto best_index = std::find(values.begin(), values.end(), best) - values.begin();
  for (int i = 0; i < count; ++i) {
    const Style marker_style = theme.style(i == best_index ? kBestTone : Tone::Accent);
    const Rect marker = plot.columns(i * spacing, marker_width);
    const int height = height_at(i);
    for (int x = marker.x; x < marker.right(); ++x)
      fill_plot_column(canvas, plot, x, height, marker_style);
    if (i == count - 1) break;
    for (int step = 0; step < slope_width; ++step) {
      const int rise = (height_at(i + 1) - height) * (step + 1) / (slope_width + 1);
      fill_plot_column(canvas, plot, marker.right() + step, height + rise,
                       theme.style(Tone::Frame));
    }
  }
  return (count - 1) * spacing + marker_width;
}

}  // namespace

void draw_chart(Canvas& canvas, const Theme& theme, Rect area, const ChartData& chart) {
  constexpr int kMinChartHeight = 3;
  constexpr int kMinXLabelsWidth = 20;
  if (chart.values.empty() || area.height < kMinChartHeight) return;

  const AxisRange full_range = axis_range_of(chart.values, chart.kind);
  const int y_label_width = std::max(text_width(chart.format_value(full_range.min)),
                                     text_width(chart.format_value(full_range.max)));
  const Rect y_axis = area.take_left(y_label_width + 2).take_top(area.height - 1);
  Rect x_labels = area.take_bottom(1);
  const Rect plot = area;
  if (plot.width < 1) return;

  const ChartValues values =
      ChartValues(chart.values).last(std::min<std::size_t>(chart.values.size(), plot.width));
  const AxisRange range = axis_range_of(values, chart.kind);
  draw_y_axis(canvas, theme, y_axis, chart, range);
  const int plotted_width =
      chart.kind == ChartData::Kind::Bars
          ? plot_bars(canvas, theme, plot, values, range)
          : plot_trend(canvas, theme, plot, values, range, best_value(chart, range));
  draw_rows(canvas, theme, x_labels.take_left(std::max(plotted_width, kMinXLabelsWidth)),
            {stat_row(chart.first_label, chart.last_label, Tone::Dim)});
}

void draw_bar(Canvas& canvas, Rect area, std::int64_t value, std::int64_t max_value, Style style) {
  if (value <= 0) return;
  const std::int64_t length =
      std::max<std::int64_t>(area.width * value / std::max(max_value, value), 1);
  // A bar of one row is not full height, so that bars on neighbouring rows do not touch.
  const char32_t glyph = area.height == 1 ? U'▆' : U'█';
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = 0; x < length; ++x) put_block(canvas, area.x + x, y, glyph, style.fg());
  }
}

}  // namespace blocks
