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
  const bool large = !plain && scale_for_pages(size) == Scale::Large;
  const int banner = large ? height_of(FontSize::Medium) + 2 : 0;
  const int margin = large ? 1 : 0;
  const int over = banner + margin + (boxed || !title.empty() ? 1 : 0);
  const int under = margin + (boxed ? 2 : 1);
  const int fixed = count_of(head) + count_of(foot) + below;
  const int length = std::max(count_of(body), count_of(second_column));
  const int shown = std::clamp(size.rows - over - under - fixed - 4 * margin, 0, length);
  if (focus >= 0) top = std::max(std::min(top, focus - 1), focus + 2 - shown);
  top = std::clamp(top, 0, length - shown);

  const int y = std::max(size.rows - over - under - fixed - shown, 0) / 2;
  const Rect whole{(size.columns - width - beside) / 2, y + over, width, fixed + shown};
  if (large)
    draw_large(canvas, theme, {0, y, size.columns, banner}, title, theme.style(Tone::Accent),
               FontSize::Medium, Align::Centre);
  if (boxed) {
    draw_frame(canvas, theme,
               {whole.x - 2 - margin, whole.y - 1 - margin, width + 4 + 2 * margin,
                whole.height + 2 + 2 * margin},
               large ? "" : title);
  } else {
    draw_rows(canvas, theme, whole.rows(-1, title.empty() ? 0 : 1), {centred(title, Tone::Accent)});
  }
  draw_rows(canvas, theme, whole, head);
  const Rect list = whole.rows(count_of(head), shown);
  const int half = second_column.empty() ? width : width * 2 / 5;
  TextRows rows = some_of(body, top, shown);
  const bool lone_heading =
      shown > 1 && top + shown < count_of(body) && focus != top + shown - 1 &&
      rows[shown - 2].first.empty() &&
      (rows.back().first_tone == Tone::Accent
           ? focus < 0
           : rows.back().second.empty() && rows.back().first_tone == Tone::Strong);
  if (lone_heading) rows.pop_back();
  draw_rows(canvas, theme, {list.x, list.y, half, shown}, rows);
  draw_rows(canvas, theme, {list.x + half, list.y, width - half, shown},
            some_of(second_column, top, shown));
  draw_rows(canvas, theme, list.rows(shown, count_of(foot)), foot);
  const int last = whole.bottom() + under - 1;
  TextRows useful = keys;
  if (shown == length)
    std::erase_if(useful, [](const TextRow& key) { return key.role == TextRow::Role::ScrollKeys; });
  draw_line(canvas, theme, last, useful);

  // Right beside a value an arrow would read as part of it, so then they go in a corner.
  const int edge = std::min(whole.right() + 1 + margin, size.columns - 1);
  const bool apart = edge > whole.right();
  const int corner = title.empty() ? last : y;
  const Style arrow = theme.style(Tone::Accent);
  for (int row = top * shown / std::max(length, 1);
       boxed && shown < length && row * length < (top + shown) * shown; ++row)
    canvas.put(edge, list.y + row, U'│', arrow);
  if (top > 0) canvas.put(apart ? edge : edge - 1, apart ? list.y : corner, U'↑', arrow);
  if (top + shown < length) canvas.put(edge, apart ? list.bottom() - 1 : corner, U'↓', arrow);
  return whole;
}

}  // namespace blocks
