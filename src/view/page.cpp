#include "view/page.hpp"

#include <algorithm>

#include "view/font.hpp"

namespace blocks {
namespace {

// The sizes of what surrounds the contents of a page.
struct PageMetrics {
  // The title is drawn in the pixel font above the frame, unless this height is zero.
  int banner_height = 0;
  // This is the extra space between the frame and the contents, in both rows and columns.
  int padding = 0;
  // The body scrolls rather than leave fewer than this many rows of the window blank.
  int min_blank_rows = 0;
};

constexpr PageMetrics kNormalPage = {};
constexpr PageMetrics kLargePage = {
    .banner_height = height_of(FontSize::Medium) + 2, .padding = 1, .min_blank_rows = 4};

struct PageLayout {
  bool has_frame = false;
  Rect banner;
  Rect frame;
  // The contents are the header, the body, the footer and the reserved rows.
  Rect contents;
  Rect header;
  Rect body;
  Rect footer;
  int keys_row = 0;
};

int body_length(const Page& page) {
  return std::max(height_of(page.body), height_of(page.second_column));
}

// Returns up to `count` rows, starting at index `first`.
TextRows slice_of(const TextRows& rows, int first, int count) {
  return {rows.begin() + std::min(first, height_of(rows)),
          rows.begin() + std::min(first + count, height_of(rows))};
}

PageLayout lay_out_page(const Page& page, Size window) {
  const bool large = !page.plain && scale_for_pages(window) == Scale::Large;
  const PageMetrics& metrics = large ? kLargePage : kNormalPage;
  PageLayout layout;
  layout.has_frame = !page.plain && Page::has_room_for_frame(window);

  // Without a frame, the title takes the place of the top border.
  const int top_border = layout.has_frame || !page.title.empty() ? 1 : 0;
  const int bottom_border = layout.has_frame ? 1 : 0;
  const int rows_above = metrics.banner_height + top_border + metrics.padding;
  const int rows_below = metrics.padding + bottom_border + 1;
  const int fixed_height = rows_above + height_of(page.header) + height_of(page.footer) +
                           page.reserved_rows + rows_below;
  const int free_rows = std::max(window.rows - fixed_height - metrics.min_blank_rows, 0);
  const int body_height = page.fills_window ? free_rows : std::min(free_rows, body_length(page));

  Rect area = Rect::of(window).middle_rows(fixed_height + body_height);
  layout.banner = area.take_top(rows_above).take_top(metrics.banner_height);
  layout.keys_row = area.take_bottom(rows_below).last_rows(1).y;
  area = area.middle_columns(page.width + page.reserved_columns).columns(0, page.width);
  layout.contents = area;
  layout.frame = area.inset(-kFrameInsetColumns - metrics.padding, -1 - metrics.padding);
  layout.header = area.take_top(height_of(page.header));
  layout.body = area.take_top(body_height);
  layout.footer = area.take_top(height_of(page.footer));
  return layout;
}

void draw_page_title(Canvas& canvas, const Theme& theme, const Page& page,
                     const PageLayout& layout) {
  if (layout.banner.height > 0) {
    draw_large_text(canvas, theme, layout.banner, page.title, theme.style(Tone::Accent),
                    FontSize::Medium, Align::Centre);
    draw_frame(canvas, theme, layout.frame);
  } else if (layout.has_frame) {
    draw_frame(canvas, theme, layout.frame, page.title);
  } else if (!page.title.empty()) {
    draw_rows(canvas, theme, layout.contents.row(-1), {centred_row(page.title, Tone::Accent)});
  }
}

void draw_page_body(Canvas& canvas, const Theme& theme, const Page& page, Rect area, int scroll) {
  TextRows rows = slice_of(page.body, scroll, area.height);
  const bool continues_below = scroll + area.height < height_of(page.body);
  if (continues_below && rows.size() > 1 && rows.back().role == TextRow::Role::Heading)
    rows.pop_back();

  const int first_column_width = page.second_column.empty() ? area.width : area.width * 2 / 5;
  draw_rows(canvas, theme, area.take_left(first_column_width), rows);
  draw_rows(canvas, theme, area, slice_of(page.second_column, scroll, area.height));
}

// Draws a thumb on the right edge of the frame, and an arrow for each direction that has more rows.
void draw_scrollbar(Canvas& canvas, const Theme& theme, const Page& page, const PageLayout& layout,
                    int scroll) {
  const Rect body = layout.body;
  const int length = body_length(page);
  const int x = std::min(layout.frame.right(), canvas.size().columns) - 1;
  const Style style = theme.style(Tone::Accent);
  if (layout.has_frame) {
    const int thumb_begin = scroll * body.height / length;
    const int thumb_end = ((scroll + body.height) * body.height + length - 1) / length;
    for (int row = thumb_begin; row < thumb_end; ++row) canvas.put(x, body.y + row, U'│', style);
  }

  Point up_arrow = {x, body.y};
  Point down_arrow = {x, body.bottom() - 1};
  // An arrow that touched a value would read as part of the value. If there is no column to put
  // between them, both arrows go in a corner of the page.
  if (x <= body.right()) {
    const int y = page.title.empty() ? layout.keys_row : layout.banner.y;
    up_arrow = {x - 1, y};
    down_arrow = {x, y};
  }
  if (scroll > 0) canvas.put(up_arrow.x, up_arrow.y, U'↑', style);
  if (scroll + body.height < length) canvas.put(down_arrow.x, down_arrow.y, U'↓', style);
}

}  // namespace

int Page::fit_width(Size window, int preferred_width) {
  const int margin = has_room_for_frame(window) ? kFrameInsetColumns + 1 : 1;
  return std::min(preferred_width, window.columns - 2 * margin);
}

int Page::spare_rows(Size window) const {
  return lay_out_page(*this, window).body.height - body_length(*this);
}

Rect Page::draw(Canvas& canvas, const Theme& theme, int& scroll, int selected_row) const {
  const PageLayout layout = lay_out_page(*this, canvas.size());
  const int max_scroll = std::max(body_length(*this) - layout.body.height, 0);
  if (selected_row >= 0) {
    // The rows just above and just below the selected row are brought into view too.
    scroll = std::min(scroll, selected_row - 1);
    scroll = std::max(scroll, selected_row + 2 - layout.body.height);
  }
  scroll = std::clamp(scroll, 0, max_scroll);
  const bool scrolls = max_scroll > 0;

  draw_page_title(canvas, theme, *this, layout);
  draw_rows(canvas, theme, layout.header, header);
  draw_page_body(canvas, theme, *this, layout.body, scroll);
  draw_rows(canvas, theme, layout.footer, footer);

  TextRows hints = key_hints;
  if (!scrolls) {
    std::erase_if(hints,
                  [](const TextRow& hint) { return hint.role == TextRow::Role::ScrollKeys; });
  }
  draw_hint_line(canvas, theme, layout.keys_row, hints);
  if (scrolls) draw_scrollbar(canvas, theme, *this, layout, scroll);
  return layout.contents;
}

}  // namespace blocks
