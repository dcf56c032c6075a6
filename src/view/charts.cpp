#include "view/charts.hpp"

#include <algorithm>

#include "view/font.hpp"

namespace blocks {
namespace {

void draw_column(Canvas& canvas, Point foot, int eighths, Style style) {
  constexpr std::u32string_view kEighths = U" ▁▂▃▄▅▆▇█";
  for (eighths = std::max(eighths, 1); eighths > 0; eighths -= 8)
    put_block(canvas, foot.x, foot.y--, kEighths[std::min(eighths, 8)], style.fg());
}

}  // namespace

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
  const int mark = plot.width >= 6 * count ? 2 : 1;  // columns
  const int pitch = bars ? plot.width / count : (plot.width - mark) / std::max(count - 1, 1);
  const int right = plot.x + (bars ? count * pitch : (count - 1) * pitch + mark);
  draw_rows(canvas, theme,
            {plot.x, plot.bottom(), std::max(right - plot.x, std::min(plot.width, 20)), 1},
            {stat_row(series.first, series.last, Tone::Dim)});

  // A trend runs from the lowest tick to the highest, and those are half way up their rows.
  const int slack = bars ? 0 : 4;
  const auto eighths_of = [&, low = least, span = std::max<std::int64_t>(most - least, 1)](int i) {
    return slack + static_cast<int>((values[i] - low) * (8 * plot.height - 2 * slack) / span);
  };
  for (int i = 0; i < count; ++i) {
    const int width = !bars ? mark : pitch >= 3 ? pitch - 1 : pitch;
    const Tone tone = !bars && i + 1 == count ? Tone::Warn : Tone::Accent;
    const int left = plot.x + i * pitch;
    const int height = eighths_of(i);
    for (int x = 0; x < width; ++x)
      draw_column(canvas, {left + x, plot.bottom() - 1}, height, theme.style(tone));
    for (int x = width; !bars && x < pitch && i + 1 < count; ++x) {
      const int rise = (eighths_of(i + 1) - height) * (x - width + 1) / (pitch - width + 1);
      draw_column(canvas, {left + x, plot.bottom() - 1}, height + rise, theme.style(Tone::Frame));
    }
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
