#include "view/timeline.hpp"

#include <algorithm>

#include "view/charts.hpp"
#include "view/font.hpp"

namespace blocks {
namespace {

constexpr int kTimelineLabelWidth = 8;
// The top of the plot is the top of the well, and a stack from kDangerHeight on is drawn in red.
constexpr int kPlottedHeight = 20;
constexpr int kDangerHeight = 17;

using Spans = std::vector<Timeline::Span>;

// A BarRow is drawn under the stack. A bar fills the row at a value of `full` or more.
struct BarRow {
  const char* label;
  int Timeline::Span::*value;
  int full;
  Tone tone;
};

std::vector<BarRow> bar_rows_of(const TimelineScene& scene, const Spans& spans) {
  constexpr int kLargeAttack = 8;
  constexpr int kQuad = 4;
  std::vector<BarRow> bar_rows = {
      scene.versus ? BarRow{"attack", &Timeline::Span::attack, kLargeAttack, Tone::Good}
                   : BarRow{"lines", &Timeline::Span::lines, kQuad, Tone::Good}};
  const auto has_garbage = [](const Timeline::Span& span) { return span.garbage > 0; };
  if (scene.versus || std::any_of(spans.begin(), spans.end(), has_garbage))
    bar_rows.push_back({"garbage", &Timeline::Span::garbage, kLargeAttack, Tone::Bad});
  return bar_rows;
}

// Scales a value to a height in eighths of a row. It rounds up, so that any positive value shows.
int eighths_of(int value, int full, int rows) {
  return (std::min(value, full) * rows * kEighthsPerRow + full - 1) / full;
}

int column_of(const TimelineScene& scene, const Finding& point, int width) {
  return scene.round.timeline.index_of(point.time - scene.round.start, width);
}

char32_t mark_of(const Finding& point) { return point.kind == Finding::Kind::TopOut ? U'×' : U'●'; }

// The garbage at the bottom of the stack is grey, or shaded where the terminal has no colours.
void draw_stack_column(Canvas& canvas, const Theme& theme, Rect column,
                       const Timeline::Span& span) {
  const Color own = theme.style(span.stack_height >= kDangerHeight ? Tone::Bad : Tone::Accent).fg();
  const Color grey = theme.paint(Layer::Locked, kGarbage).half_scale_color;
  const bool has_colors = own != kDefaultColor && grey != kDefaultColor;
  int stack = eighths_of(span.stack_height, kPlottedHeight, column.height);
  int garbage = eighths_of(span.garbage_height, kPlottedHeight, column.height);
  for (int y = column.bottom() - 1; stack > 0; --y) {
    if (has_colors && stack >= kEighthsPerRow && garbage > 0 && garbage < kEighthsPerRow) {
      canvas.put(column.x, y, bar_glyph(garbage), Style(grey, own));
    } else if (!has_colors && garbage >= kEighthsPerRow) {
      canvas.put(column.x, y, U'░', Style());
    } else {
      const bool mostly_garbage = 2 * garbage > std::min(stack, kEighthsPerRow);
      put_block(canvas, column.x, y, bar_glyph(stack), mostly_garbage ? grey : own);
    }
    stack -= kEighthsPerRow;
    garbage -= kEighthsPerRow;
  }
}

// The selected mark is drawn last, since several turning points can share a column.
void draw_marks(Canvas& canvas, const Theme& theme, Rect row, const TimelineScene& scene) {
  for (int x = row.x; x < row.right(); ++x) canvas.put(x, row.y, U'─', theme.style(Tone::Frame));
  for (const Finding& point : scene.turning_points) {
    const Tone tone = point.kind == Finding::Kind::TopOut ? Tone::Bad : Tone::Text;
    canvas.put(row.x + column_of(scene, point, row.width), row.y, mark_of(point),
               theme.style(tone));
  }
  if (scene.selected < 0) return;
  const int column = column_of(scene, scene.turning_points[scene.selected], row.width);
  canvas.put(row.x + column, row.y, U'▲', theme.style(Tone::Strong));
}

}  // namespace

void draw_timeline(Canvas& canvas, const Theme& theme, Rect area, const TimelineScene& scene) {
  Rect labels = area.take_left(kTimelineLabelWidth);
  const Spans spans = scene.round.timeline.resampled(area.width);
  const std::vector<BarRow> bar_rows = bar_rows_of(scene, spans);
  const auto label = [&](int y, const std::string& text) {
    canvas.text(labels.x, y, right_aligned(text, labels.width - 1), theme.style(Tone::Dim));
  };

  const Rect marks = area.take_bottom(1);
  Rect bars = area.take_bottom(static_cast<int>(bar_rows.size()));
  const Rect plot = area;
  if (plot.height > 1) label(plot.y, std::to_string(kPlottedHeight) + " rows");
  label(plot.bottom() - 1, "stack");
  if (scene.selected >= 0) {
    const int x = plot.x + column_of(scene, scene.turning_points[scene.selected], plot.width);
    for (int y = plot.y; y < marks.y; ++y) canvas.put(x, y, U'│', theme.style(Tone::Dim));
  }
  for (int x = 0; x < plot.width; ++x)
    draw_stack_column(canvas, theme, plot.columns(x, 1), spans[x]);

  for (const BarRow& bar_row : bar_rows) {
    const Rect row = bars.take_top(1);
    label(row.y, bar_row.label);
    for (int x = 0; x < row.width; ++x) {
      // A bar stops short of the row above, so that the two do not read as one.
      const int height =
          std::min(eighths_of(spans[x].*bar_row.value, bar_row.full, 1), kEighthsPerRow - 1);
      if (height > 0)
        canvas.put(row.x + x, row.y, bar_glyph(height), Style(theme.style(bar_row.tone).fg()));
    }
  }
  draw_marks(canvas, theme, marks, scene);
}

std::vector<std::string> timeline_lines(const TimelineScene& scene, int width) {
  const int columns = width - kTimelineLabelWidth;
  const Spans spans = scene.round.timeline.resampled(columns);
  std::vector<BarRow> bar_rows = bar_rows_of(scene, spans);
  bar_rows.insert(bar_rows.begin(),
                  {"height", &Timeline::Span::stack_height, kPlottedHeight, Tone::Text});

  std::vector<std::string> lines;
  const auto add_line = [&](const char* label, std::u32string glyphs) {
    glyphs.erase(glyphs.find_last_not_of(U' ') + 1);
    if (glyphs.empty()) return;
    lines.push_back(right_aligned(label, kTimelineLabelWidth - 1) + " ");
    for (const char32_t glyph : glyphs) append_char(lines.back(), glyph);
  };
  for (const BarRow& bar_row : bar_rows) {
    std::u32string bars;
    for (const Timeline::Span& span : spans)
      bars += bar_glyph(eighths_of(span.*bar_row.value, bar_row.full, 1));
    add_line(bar_row.label, bars);
  }
  std::u32string marks(columns, U' ');
  for (const Finding& point : scene.turning_points)
    marks[column_of(scene, point, columns)] = mark_of(point);
  add_line("", marks);
  return lines;
}

}  // namespace blocks
