#include "view/charts.hpp"

#include <algorithm>

#include "view/font.hpp"

namespace blocks {

void draw_chart(Canvas& canvas, const Theme& theme, Rect area, const Series& series) {
  if (series.values.empty() || area.height < 3) return;
  const bool bars = series.form == Series::Form::Bars;
  const auto range_of = [&](std::span<const std::int64_t> values) {
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    return std::pair(bars ? 0 : *least, *most);
  };
  std::span<const std::int64_t> values = series.values;
  auto [least, most] = range_of(values);
  const int margin = std::max(text_width(series.label(least)), text_width(series.label(most))) + 1;
  const Rect plot{area.x + margin + 1, area.y, area.width - margin - 1, area.height - 1};
  if (plot.width < 1) return;
  values = values.last(std::min<std::size_t>(values.size(), plot.width));
  std::tie(least, most) = range_of(values);

  const Style dim = theme.style(Tone::Dim);
  for (int y = 0; y < plot.height; ++y) {
    const bool ticked =
        y == 0 || y == plot.height - 1 || (plot.height >= 9 && y == plot.height / 2);
    const bool named = ticked && (least != most || y == plot.height - 1);
    const std::int64_t value = most - (most - least) * y / (plot.height - 1);
    if (named) canvas.text(area.x, plot.y + y, right_aligned(series.label(value), margin - 1), dim);
    canvas.put(plot.x - 1, plot.y + y, named ? U'┤' : U'│', theme.style(Tone::Frame));
  }

  const auto count = static_cast<int>(values.size());
  const std::int64_t span = std::max<std::int64_t>(most - least, 1);
  const int dot = plot.height >= 9 && plot.width >= 2 * count ? 2 : 1;  // in columns, and half rows
  const int pitch = bars ? plot.width / count : (plot.width - dot) / std::max(count - 1, 1);
  const int right = plot.x + (bars ? count * pitch : (count - 1) * pitch + dot);
  draw_rows(canvas, theme,
            {plot.x, plot.bottom(), std::max(right - plot.x, std::min(plot.width, 20)), 1},
            {figure(series.first, series.last, Tone::Dim)});
  const auto half_row_of = [&, top = most, flat = least == most](std::int64_t value) {
    const int steps = 2 * plot.height / dot - 1;
    return flat ? 2 * plot.height - 2
                : dot * static_cast<int>((2 * (top - value) * steps + span) / (2 * span));
  };
  for (int i = 0; i < count; ++i) {
    const int left = plot.x + i * pitch;
    const Color color = theme.style(!bars && i + 1 == count ? Tone::Warn : Tone::Accent).fg();
    if (bars) {
      constexpr std::u32string_view kEighths = U" ▁▂▃▄▅▆▇█";
      const std::int64_t eighths = std::max<std::int64_t>(values[i] * 8 * plot.height / span, 1);
      for (int x = left; x < left + pitch - (pitch >= 3 ? 1 : 0); ++x) {
        for (int y = 0; 8 * y < eighths; ++y)
          put_block(canvas, x, plot.bottom() - 1 - y,
                    kEighths[std::min<std::int64_t>(eighths - 8 * y, 8)], color);
      }
      continue;
    }
    const int half_row = half_row_of(values[i]);
    for (int x = dot; x < pitch && i + 1 < count; ++x) {
      const int between =
          (2 * (half_row * (pitch - x) + half_row_of(values[i + 1]) * x) + pitch) / (2 * pitch);
      canvas.put(left + x, plot.y + (between + dot - 1) / 2,
                 dot == 2           ? U'·'
                 : between % 2 == 0 ? U'˙'
                                    : U'.',
                 dim);
    }
    const char32_t glyph =
        half_blocks(dot == 2 || half_row % 2 == 0, dot == 2 || half_row % 2 == 1);
    for (int x = left; x < left + dot; ++x)
      put_block(canvas, x, plot.y + half_row / 2, glyph, color);
  }
}

void draw_bar(Canvas& canvas, Rect area, std::int64_t part, std::int64_t whole, Style style) {
  const std::int64_t length =
      part <= 0 ? 0 : std::max<std::int64_t>(area.width * part / std::max(whole, part), 1);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < length; ++x)
      put_block(canvas, area.x + x, area.y + y, area.height == 1 ? U'▆' : U'█', style.fg());
  }
}

}  // namespace blocks
