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
    const bool cut = width > room && room > 10 && text_width(trimmed(text)) > room;
    x = canvas.text(x, area.y,
                    width <= room ? text
                    : cut         ? clipped(text, room - 1) + "…"
                                  : clipped(text, room),
                    theme.style(tone));
  };
  draw(row.first, first, row.first_tone, area.width - (apart && second > 0 ? second + 1 : 0));
  if (apart) x = std::max(area.right() - second, area.x);
  draw(row.second, second, row.second_tone, area.right() - x);
}

}  // namespace

TextRow stat_row(std::string label, std::string value, Tone tone) {
  return {std::move(label), Tone::Dim, std::move(value), tone, TextRow::Align::Apart};
}

TextRow key_row(std::string keys, std::string meaning, int column) {
  return {padded_to(std::move(keys), column - 1) + " ", Tone::Text, std::move(meaning), Tone::Dim};
}

TextRow escape_key_row(std::string meaning, int column) {
  TextRow row = key_row("esc", std::move(meaning), column);
  row.role = TextRow::Role::EscapeKey;
  return row;
}

TextRow scroll_keys_row() {
  TextRow row = key_row("↑ ↓", "scroll");
  row.role = TextRow::Role::ScrollKeys;
  return row;
}

TextRow heading_row(std::string text, Tone tone) {
  return {.first = std::move(text), .first_tone = tone, .role = TextRow::Role::Heading};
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

void draw_rows(Canvas& canvas, const Theme& theme, Rect area, const TextRows& rows) {
  for (int i = 0; i < std::min<int>(area.height, static_cast<int>(rows.size())); ++i) {
    draw_row(canvas, theme, {area.x, area.y + i, area.width, 1}, rows[i]);
  }
}

Rect draw_frame(Canvas& canvas, const Theme& theme, Rect frame, std::string_view title, Tone tone) {
  const Style style(theme.style(tone).fg());
  for (int y = frame.y; y < frame.bottom(); ++y) {
    const bool top = y == frame.y;
    const std::u32string_view line = top ? U"╭─╮" : y == frame.bottom() - 1 ? U"╰─╯" : U"│ │";
    canvas.put(frame.x, y, line[0], style);
    for (int x = frame.x + 1; line[1] != ' ' && x < frame.right() - 1; ++x)
      canvas.put(x, y, line[1], style);
    canvas.put(frame.right() - 1, y, line[2], style);
  }
  const bool snug = text_width(title) + 6 > frame.width;
  if (!title.empty()) {
    canvas.text(
        frame.x + (snug ? 1 : 2), frame.y,
        clipped(snug ? std::string(title) : " " + std::string(title) + " ", frame.width - 2),
        theme.style(tone == Tone::Frame ? Tone::Dim : tone));
  }
  return {frame.x + 2, frame.y + 1, frame.width - 4, frame.height - 2};
}

Rect draw_box(Canvas& canvas, const Theme& theme, Rect over, const TextRows& rows) {
  int width = 0;
  for (const TextRow& row : rows) {
    const int gap = row.align == TextRow::Align::Apart && !row.second.empty() ? 2 : 0;
    width = std::max(width, text_width(row.first) + gap + text_width(row.second));
  }
  const Size size = canvas.size();
  Rect box{0, 0, std::min(width + width % 2 + 4, size.columns), static_cast<int>(rows.size()) + 2};
  box.x = std::clamp(over.x + (over.width - box.width) / 2, 0, size.columns - box.width);
  box.y = std::max(over.y + (over.height - box.height) / 2, 0);
  for (int y = box.y; y < box.bottom(); ++y) canvas.text(box.x, y, padded_to("", box.width));
  const Rect inside = draw_frame(canvas, theme, box, "", Tone::Dim);
  draw_rows(canvas, theme, inside, rows);
  return inside;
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
  for (const TextRow& part : parts) width += gap + width_of(part);
  while (width > columns && parts.size() > 1) {  // the way out is the last to go
    const auto spare = parts.end() - (parts.back().role == TextRow::Role::EscapeKey ? 2 : 1);
    width -= gap + width_of(*spare);
    parts.erase(spare);
  }
  int x = std::max(columns - width, 0) / 2;
  for (const TextRow& part : parts) {
    const int after = canvas.text(x, y, trimmed(part.first), theme.style(part.first_tone));
    canvas.text(after + 1, y, part.second, theme.style(part.second_tone));
    x += width_of(part) + gap;
  }
}

}  // namespace blocks
