#include "view/panel_strip.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace blocks {

PanelStrip::PanelStrip(Canvas& canvas, const Theme& theme, Scale scale, const SideLayout& side,
                       Wall wall)
    : canvas_(canvas),
      theme_(theme),
      scale_(scale),
      free_area_(wall == Wall::Left ? side.left : side.right),
      align_(wall == Wall::Left ? Align::Right : Align::Left) {
  constexpr int kWidthForPaddingAndLegend = 28;
  pad_piece_boxes_ = side.right.width >= kWidthForPaddingAndLegend || scale == Scale::Large;
  // Except at half scale, the strip stops above the row of the floor.
  if (scale != Scale::Half) --free_area_.height;
}

FontSize PanelStrip::font() const {
  if (scale_ == Scale::Large) return FontSize::Medium;
  return scale_ == Scale::Normal ? FontSize::Small : FontSize::Text;
}

Rect PanelStrip::piece_box_at_top(const char* label, const Rules& rules,
                                  std::span<const Shape> shapes, int slots, Layer layer,
                                  int reserved_rows, int level) {
  Scale scale = scale_;
  if (scale == Scale::Large && preview_frame_width(scale) > width()) scale = Scale::Normal;
  if (scale == Scale::Normal && preview_frame_width(scale) > width()) scale = Scale::Half;
  const int wanted_padding = scale != Scale::Half && pad_piece_boxes_ ? 1 : 0;
  const int padding = std::min((width() - preview_frame_width(scale)) / 2, wanted_padding);
  const int slot_height = rows_per_preview(scale);
  slots = std::max(std::min(slots, (free_area_.height - reserved_rows - 1) / slot_height), 1);

  const Rect frame = next_to_well(free_area_.take_top(slots * slot_height + 1),
                                  preview_frame_width(scale) + 2 * padding);
  draw_frame(canvas_, theme_, frame, label);
  // Sparks fly only over blank cells, so the inside is given a style that keeps them out.
  const Rect inside = frame.inset(1, 1);
  for (int y = inside.y; y < inside.bottom(); ++y)
    canvas_.text(inside.x, y, padded_to("", inside.width), Style().with(kFaint));
  for (int i = 0; i < slots && i < std::ssize(shapes); ++i) {
    draw_preview(canvas_, theme_, scale, {inside.x + padding, inside.y + i * slot_height}, rules,
                 shapes[i], layer, level);
  }
  return frame;
}

void PanelStrip::line_at_top(const std::string& text, Style style) {
  write(free_area_.take_top(1), text, style, FontSize::Text);
}

void PanelStrip::line_at_bottom(const std::string& text, Tone tone) {
  write(free_area_.take_bottom(1), text, theme_.style(tone), FontSize::Text);
}

bool PanelStrip::large_text_at_top(const std::string& text, Style style) {
  const FontSize size = largest_font_for(text, font());
  if (size == FontSize::Text || height_of(size) > free_area_.height) return false;
  write(free_area_.take_top(height_of(size)), text, style, size);
  // The small font ends in half a blank row, and the others need a gap below them.
  if (size != FontSize::Small) free_area_.take_top(1);
  return true;
}

void PanelStrip::figure_at_bottom(const Figure& figure, Tone tone, FontSize max_font) {
  const FontSize size = largest_font_for(figure.value, max_font);
  write(free_area_.take_bottom(height_of(size)), figure.value, theme_.style(tone), size);
  line_at_bottom(figure.label, Tone::Dim);
}

void PanelStrip::table_at_bottom(const std::vector<Figure>& figures, int min_width) {
  constexpr int kTextTableWidth = 14;
  constexpr int kLargeTableWidth = 28;
  constexpr int kLargeDigitWidth = 4;
  const bool large = scale_ == Scale::Large && width() >= kLargeTableWidth;
  const int max_width = large ? kLargeTableWidth : kTextTableWidth;
  int table_width = min_width == 0 ? max_width : min_width;
  for (const Figure& figure : figures) {
    const int value_width = text_width(figure.value) * (large ? kLargeDigitWidth : 1);
    table_width = std::max(table_width, text_width(figure.label) + 1 + value_width);
  }
  table_width = std::min(table_width, max_width);

  for (const Figure& figure : reversed(figures)) {
    if (large) {
      const int height = height_of(FontSize::Small);
      const Rect row =
          next_to_well(free_area_.take_bottom(height + 1), table_width).rows(1, height);
      canvas_.text(row.x, row.y + height / 2, figure.label, theme_.style(Tone::Dim));
      draw_large_text(canvas_, theme_, row, figure.value,
                      theme_.style(figure.warns ? Tone::Bad : Tone::Dim), FontSize::Small,
                      Align::Right);
    } else if (text_width(figure.label + figure.value) < width()) {
      const Rect row = next_to_well(free_area_.take_bottom(1), std::min(width(), table_width));
      draw_rows(canvas_, theme_, row,
                {stat_row(figure.label, figure.value, figure.warns ? Tone::Bad : Tone::Strong)});
    }
  }
}

Rect PanelStrip::next_to_well(Rect rows, int width) const {
  return rows.columns(align_ == Align::Right ? rows.width - width : 0, width);
}

FontSize PanelStrip::largest_font_for(const std::string& text, FontSize max_font) const {
  const int pixels = static_cast<int>(pixel_text_of(text)[0].size());
  int columns_per_pixel = static_cast<int>(max_font);
  while (columns_per_pixel > 0 && pixels * columns_per_pixel > width()) columns_per_pixel /= 2;
  return FontSize{columns_per_pixel};
}

void PanelStrip::write(Rect area, const std::string& text, Style style, FontSize font) {
  draw_large_text(canvas_, theme_, area, text, style, font, align_);
}

}  // namespace blocks
