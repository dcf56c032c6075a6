#include "view/page.hpp"

#include <algorithm>

#include "view/font.hpp"

namespace blocks {
namespace {

int count_of(const TextRows& rows) { return static_cast<int>(rows.size()); }

TextRows some_of(const TextRows& rows, int from, int count) {
  return {rows.begin() + std::min(from, count_of(rows)),
          rows.begin() + std::min(from + count, count_of(rows))};
}

}  // namespace

Rect Page::draw(Canvas& canvas, const Theme& theme, int& top, int focus) const {
  const Size size = canvas.size();
  const bool boxed = framed(size) && !plain;
  const bool grand = !plain && scale_for_pages(size) == Scale::Large;
  const int banner = grand ? height_of(FontSize::Medium) + 2 : 0;
  const int margin = grand ? 1 : 0;
  const int over = banner + margin + (boxed || !title.empty() ? 1 : 0);
  const int under = margin + (boxed ? 2 : 1);
  const int fixed = count_of(head) + count_of(foot) + below;
  const int length = std::max(count_of(body), count_of(second_column));
  const int shown = std::clamp(size.rows - over - under - fixed - 4 * margin, 0, length);
  if (focus >= 0) top = std::max(std::min(top, focus - 1), focus + 2 - shown);
  top = std::clamp(top, 0, length - shown);

  const int y = std::max(size.rows - over - under - fixed - shown, 0) / 2;
  const Rect whole{(size.columns - width - beside) / 2, y + over, width, fixed + shown};
  if (grand)
    draw_large(canvas, theme, {0, y, size.columns, banner}, title, theme.style(Tone::Accent),
               FontSize::Medium, Align::Centre);
  if (boxed) {
    draw_frame(canvas, theme,
               {whole.x - 2 - margin, whole.y - 1 - margin, width + 4 + 2 * margin,
                whole.height + 2 + 2 * margin},
               grand ? "" : title);
  } else {
    draw_rows(canvas, theme, whole.rows(-1, title.empty() ? 0 : 1), {centred(title, Tone::Accent)});
  }
  draw_rows(canvas, theme, whole, head);
  const Rect list = whole.rows(count_of(head), shown);
  const int half = second_column.empty() ? width : width * 2 / 5;
  TextRows rows = some_of(body, top, shown);
  const bool lone_heading = shown > 1 && top + shown < count_of(body) && focus != top + shown - 1 &&
                            rows[shown - 2].first.empty() && rows.back().second.empty() &&
                            rows.back().first_tone == Tone::Strong;
  if (lone_heading) rows.pop_back();
  draw_rows(canvas, theme, {list.x, list.y, half, shown}, rows);
  draw_rows(canvas, theme, {list.x + half, list.y, width - half, shown},
            some_of(second_column, top, shown));
  const int edge = std::min(whole.right() + 1 + margin, size.columns - 1);
  const bool apart = edge > whole.right();  // or else an arrow would read as part of a value
  const Style arrow = theme.style(Tone::Accent);
  const bool in_title = !apart && !title.empty();
  const int x = apart || in_title ? edge : 0;
  if (top > 0) canvas.put(in_title ? x - 1 : x, in_title ? y : list.y, U'↑', arrow);
  if (top + shown < length) canvas.put(x, in_title ? y : list.bottom() - 1, U'↓', arrow);
  draw_rows(canvas, theme, list.rows(shown, count_of(foot)), foot);
  draw_line(canvas, theme, whole.bottom() + under - 1, keys);
  return whole;
}

}  // namespace blocks
