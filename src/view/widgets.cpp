#include "view/widgets.hpp"

#include <algorithm>

#include "base/encoding.hpp"

namespace blocks {
namespace {

// Cuts the text to `width` columns. An ellipsis marks the cut, unless the space is very narrow or
// only blanks are lost.
std::string truncated_to(const std::string& text, int width) {
  constexpr int kMinWidthForEllipsis = 11;
  if (text_width(text) <= width) return text;
  const bool loses_text = text_width(trimmed(text)) > width;
  if (loses_text && width >= kMinWidthForEllipsis) return clipped_to_width(text, width - 1) + "…";
  return clipped_to_width(text, width);
}

// If the row is too wide, a justified row loses the end of its first part, so that a value stays
// whole. Any other row is cut at its end.
void draw_text_row(Canvas& canvas, const Theme& theme, Rect area, const TextRow& row) {
  const int second_width = text_width(row.second);
  const bool justified = row.align == TextRow::Align::Justified;

  int x = area.x;
  if (row.align == TextRow::Align::Centred)
    x += std::max(area.width - text_width(row.first) - second_width, 0) / 2;
  const int reserved_width = justified && second_width > 0 ? second_width + 1 : 0;
  x = canvas.text(x, area.y, truncated_to(row.first, area.width - reserved_width),
                  theme.style(row.first_tone));

  if (justified) x = std::max(area.right() - second_width, area.x);
  canvas.text(x, area.y, truncated_to(row.second, area.right() - x), theme.style(row.second_tone));
}

void draw_border(Canvas& canvas, Rect frame, Style style) {
  for (int y = frame.y; y < frame.bottom(); ++y) {
    // The two glyphs are for the left end and the right end of the row.
    std::u32string_view ends = U"││";
    if (y == frame.bottom() - 1) ends = U"╰╯";
    if (y == frame.y) ends = U"╭╮";
    canvas.put(frame.x, y, ends[0], style);
    if (y == frame.y || y == frame.bottom() - 1) {
      for (int x = frame.x + 1; x < frame.right() - 1; ++x) canvas.put(x, y, U'─', style);
    }
    canvas.put(frame.right() - 1, y, ends[1], style);
  }
}

// The title has a space on each side, unless the frame is too narrow for that.
void draw_frame_title(Canvas& canvas, Rect frame, std::string_view title, Style style) {
  const std::string spaced_title = " " + std::string(title) + " ";
  const Rect spaced_area = frame.inset(kFrameInsetColumns, 0);
  if (text_width(spaced_title) <= spaced_area.width) {
    canvas.text(spaced_area.x, frame.y, spaced_title, style);
  } else {
    const Rect between_corners = frame.inset(1, 0);
    canvas.text(between_corners.x, frame.y, clipped_to_width(title, between_corners.width), style);
  }
}

// Returns the number of columns that the widest row needs.
int widest_row_width(const TextRows& rows) {
  int width = 0;
  for (const TextRow& row : rows) {
    const int gap = row.align == TextRow::Align::Justified && !row.second.empty() ? 2 : 0;
    width = std::max(width, text_width(row.first) + gap + text_width(row.second));
  }
  return width;
}

// In a line of items, the two parts of an item are separated by exactly one space.
int line_item_width(const TextRow& item) {
  const int first_width = text_width(trimmed(item.first));
  return item.second.empty() ? first_width : first_width + 1 + text_width(item.second);
}

int line_width(const TextRows& items, int gap) {
  int width = -gap;
  for (const TextRow& item : items) width += gap + line_item_width(item);
  return width;
}

}  // namespace

TextRow stat_row(std::string label, std::string value, Tone tone) {
  return {std::move(label), Tone::Dim, std::move(value), tone, TextRow::Align::Justified};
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

TextRow centred_row(std::string text, Tone tone) {
  return {std::move(text), tone, "", tone, TextRow::Align::Centred};
}

TextRow menu_row(std::string_view label, std::string value, bool selected) {
  const Tone tone = selected ? Tone::Accent : Tone::Text;
  return {(selected ? "▸ " : "  ") + std::string(label), tone, std::move(value), tone,
          TextRow::Align::Justified};
}

void append(TextRows& rows, const TextRows& extra_rows) {
  rows.insert(rows.end(), extra_rows.begin(), extra_rows.end());
}

std::string padded_to(std::string text, int width) {
  return text.append(std::max(width - text_width(text), 0), ' ');
}

std::string right_aligned(const std::string& text, int width) {
  return padded_to("", width - text_width(text)) + text;
}

std::string centred_in(const std::string& text, int width) {
  return padded_to(padded_to("", (width - text_width(text)) / 2) + text, width);
}

TextRows wrapped_rows(std::string_view text, int width, Tone tone) {
  TextRows rows;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    const bool fits_on_last_row =
        !rows.empty() && text_width(rows.back().first) + 1 + text_width(word) <= width;
    if (fits_on_last_row) {
      rows.back().first += " " + std::string(word);
    } else {
      rows.push_back({std::string(word), tone});
    }
  }
  return rows;
}

void draw_rows(Canvas& canvas, const Theme& theme, Rect area, const TextRows& rows) {
  const int count = std::min(area.height, height_of(rows));
  for (int i = 0; i < count; ++i) draw_text_row(canvas, theme, area.row(i), rows[i]);
}

void draw_side_by_side(Canvas& canvas, const Theme& theme, Rect area, const TextRows& items) {
  constexpr int kMaxGap = 3;
  int width = 0;
  for (const TextRow& item : items) width += text_width(item.first);
  const int gap_count = static_cast<int>(items.size()) - 1;
  const int gap = std::clamp((area.width - width) / std::max(gap_count, 1), 0, kMaxGap);
  int x = area.middle_columns(width + gap * gap_count).x;
  for (const TextRow& item : items)
    x = canvas.text(x, area.y, item.first, theme.style(item.first_tone)) + gap;
}

Rect draw_frame(Canvas& canvas, const Theme& theme, Rect frame, std::string_view title, Tone tone) {
  draw_border(canvas, frame, Style(theme.style(tone).fg()));
  // Tone::Frame is too faint for text.
  const Tone title_tone = tone == Tone::Frame ? Tone::Dim : tone;
  if (!title.empty()) draw_frame_title(canvas, frame, title, theme.style(title_tone));
  return frame.inset(kFrameInsetColumns, 1);
}

Rect draw_dialog_box(Canvas& canvas, const Theme& theme, Rect background, const TextRows& rows) {
  const int window_width = canvas.size().columns;
  // A well has an even width, so a box must have an even width to be centred on it exactly.
  const int content_width = widest_row_width(rows);
  const int even_width = content_width + content_width % 2;

  Rect box = background.middle_columns(std::min(even_width + 2 * kFrameInsetColumns, window_width));
  box.x = std::clamp(box.x, 0, window_width - box.width);
  box.height = height_of(rows) + kFrameBorderRows;
  box.y = std::max(background.y + (background.height - box.height) / 2, 0);

  for (int y = box.y; y < box.bottom(); ++y) canvas.text(box.x, y, padded_to("", box.width));
  const Rect inside = draw_frame(canvas, theme, box, "", Tone::Dim);
  draw_rows(canvas, theme, inside, rows);
  return inside;
}

void draw_hint_line(Canvas& canvas, const Theme& theme, int y, TextRows items) {
  constexpr int kMinWidthForWideGaps = 60;
  std::erase_if(items, [](const TextRow& item) { return trimmed(item.first).empty(); });
  if (items.empty()) return;

  const int window_width = canvas.size().columns;
  const int gap = window_width >= kMinWidthForWideGaps ? 3 : 2;
  while (items.size() > 1 && line_width(items, gap) > window_width) {
    // The hint for Esc stays, so that the player can always see how to leave the screen.
    const bool ends_with_escape = items.back().role == TextRow::Role::EscapeKey;
    items.erase(items.end() - (ends_with_escape ? 2 : 1));
  }

  canvas.text(0, y, padded_to("", window_width));
  int x = std::max(window_width - line_width(items, gap), 0) / 2;
  for (const TextRow& item : items) {
    const int first_end = canvas.text(x, y, trimmed(item.first), theme.style(item.first_tone));
    canvas.text(first_end + 1, y, item.second, theme.style(item.second_tone));
    x += line_item_width(item) + gap;
  }
}

}  // namespace blocks
