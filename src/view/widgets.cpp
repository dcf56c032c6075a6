#include "view/widgets.hpp"

#include <algorithm>

#include "base/encoding.hpp"

namespace blocks {
namespace {

// When the two parts do not fit, a figure keeps its value and any other row its start.
void draw_row(Canvas& canvas, const Theme& theme, Rect area, const TextRow& row) {
  const int first = text_width(row.first);
  const int second = text_width(row.second);
  const int spare = area.width - first - second;
  const bool apart = row.align == TextRow::Align::Apart;
  int x = area.x + (row.align == TextRow::Align::Centred ? std::max(spare, 0) / 2 : 0);
  const auto draw = [&](const std::string& text, int width, Tone tone, int room) {
    x = canvas.text(x, area.y, width <= room ? text : clipped(text, room), theme.style(tone));
  };
  draw(row.first, first, row.first_tone, area.width - (apart && second > 0 ? second + 1 : 0));
  if (apart) x = std::max(area.right() - second, area.x);
  draw(row.second, second, row.second_tone, area.right() - x);
}

}  // namespace

TextRow figure(std::string label, std::string value, Tone tone) {
  return {std::move(label), Tone::Dim, std::move(value), tone, TextRow::Align::Apart};
}

TextRow key_row(std::string keys, std::string meaning, int column) {
  return {padded_to(std::move(keys), column - 1) + " ", Tone::Text, std::move(meaning), Tone::Dim};
}

TextRow centred(std::string text, Tone tone) {
  return {std::move(text), tone, "", tone, TextRow::Align::Centred};
}

TextRow menu_row(std::string_view label, std::string value, bool selected) {
  const Tone tone = selected ? Tone::Accent : Tone::Text;
  return {(selected ? "▸ " : "  ") + std::string(label), tone, std::move(value), tone,
          TextRow::Align::Apart};
}

void append(TextRows& rows, const TextRows& more) {
  rows.insert(rows.end(), more.begin(), more.end());
}

std::string padded_to(std::string text, int width) {
  return text.append(std::max(width - text_width(text), 0), ' ');
}

std::string right_aligned(const std::string& text, int width) {
  return padded_to("", width - text_width(text)) + text;
}

TextRows wrapped(std::string_view text, int width, Tone tone) {
  TextRows rows;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (rows.empty() || text_width(rows.back().first) + 1 + text_width(word) > width) {
      rows.push_back({std::string(word), tone});
    } else {
      rows.back().first += " " + std::string(word);
    }
  }
  return rows;
}

TextRows bar_chart(const std::vector<std::int64_t>& values, int height) {
  constexpr std::u32string_view kEighths = U" ▁▂▃▄▅▆▇█";
  std::int64_t most = 1;
  for (const std::int64_t value : values) most = std::max(most, value);
  TextRows rows(height, TextRow{"", Tone::Accent});
  for (const std::int64_t value : values) {
    const std::int64_t eighths = std::max<std::int64_t>(value * 8 * height / most, 1);
    for (std::int64_t y = 0; y < height; ++y) {
      append_char(rows[height - 1 - y].first,
                  kEighths[std::clamp<std::int64_t>(eighths - 8 * y, 0, 8)]);
    }
  }
  return rows;
}

void draw_rows(Canvas& canvas, const Theme& theme, Rect area, const TextRows& rows) {
  for (int i = 0; i < std::min<int>(area.height, static_cast<int>(rows.size())); ++i) {
    draw_row(canvas, theme, {area.x, area.y + i, area.width, 1}, rows[i]);
  }
}

void draw_box(Canvas& canvas, const Theme& theme, Rect over, const TextRows& rows) {
  if (rows.empty()) return;
  int width = 0;
  for (const TextRow& row : rows) {
    const int gap = row.align == TextRow::Align::Apart && !row.second.empty() ? 2 : 0;
    width = std::max(width, text_width(row.first) + gap + text_width(row.second));
  }
  const Size size = canvas.size();
  Rect box{0, 0, std::min(width + width % 2 + 4, size.columns), static_cast<int>(rows.size()) + 2};
  box.x = std::clamp(over.x + (over.width - box.width) / 2, 0, size.columns - box.width);
  box.y = std::max(over.y + (over.height - box.height) / 2, 0);
  for (int y = box.y; y < box.bottom(); ++y) {
    const std::u32string_view line = y == box.y ? U"╭─╮" : y == box.bottom() - 1 ? U"╰─╯" : U"│ │";
    for (int x = box.x; x < box.right(); ++x) {
      const char32_t glyph = line[x == box.x ? 0 : x == box.right() - 1 ? 2 : 1];
      canvas.put(x, y, glyph, glyph == ' ' ? Style{} : theme.style(Tone::Dim));
    }
  }
  draw_rows(canvas, theme, {box.x + 2, box.y + 1, box.width - 4, box.height - 2}, rows);
}

void draw_line(Canvas& canvas, const Theme& theme, int y, TextRows parts) {
  std::erase_if(parts, [](const TextRow& part) { return trimmed(part.first).empty(); });  // no key
  const int columns = canvas.size().columns;
  const int gap = columns < 60 ? 2 : 3;
  if (!parts.empty()) canvas.text(0, y, padded_to("", columns));
  const auto width_of = [](const TextRow& part) {
    return text_width(trimmed(part.first)) +
           (part.second.empty() ? 0 : 1 + text_width(part.second));
  };
  int width = -gap;
  std::size_t count = 0;
  for (; count < parts.size() && (count == 0 || width + gap + width_of(parts[count]) <= columns);
       ++count) {
    width += gap + width_of(parts[count]);
  }
  int x = std::max(columns - width, 0) / 2;
  for (const TextRow& part : std::span(parts).first(count)) {
    const int after = canvas.text(x, y, trimmed(part.first), theme.style(part.first_tone));
    canvas.text(after + 1, y, part.second, theme.style(part.second_tone));
    x += width_of(part) + gap;
  }
}

Rect Page::draw(Canvas& canvas, const Theme& theme, int& top, int focus) const {
  const Size size = canvas.size();
  const auto count = [](const TextRows& rows) { return static_cast<int>(rows.size()); };
  const int fixed = count(head) + count(foot) + 2;
  const int shown = std::clamp(size.rows - fixed, 0, count(body));
  if (focus >= 0) top = std::max(std::min(top, focus - 1), focus + 2 - shown);
  top = std::clamp(top, 0, count(body) - shown);

  const Rect whole{(size.columns - width - beside) / 2, std::max(size.rows - fixed - shown, 0) / 2,
                   width, fixed + shown};
  const int edge = std::min(whole.right() + 1, size.columns - 1);
  Rect area = whole;
  draw_rows(canvas, theme, area, head);
  area.y += count(head);
  draw_rows(canvas, theme, area, {body.begin() + top, body.begin() + top + shown});
  if (top > 0) canvas.put(edge, area.y, U'↑', theme.style(Tone::Dim));
  area.y += shown;
  if (top + shown < count(body)) canvas.put(edge, area.y - 1, U'↓', theme.style(Tone::Dim));
  draw_rows(canvas, theme, area, foot);
  draw_line(canvas, theme, whole.bottom() - 1, keys);
  return whole;
}

}  // namespace blocks
