#include "view/findings.hpp"

#include <algorithm>

#include "coach/moves.hpp"
#include "view/color.hpp"
#include "view/well.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// Returns the style for text that is written on a block of a piece.
Style move_number_style(const Theme& theme, int cell) {
  const Color block_color = theme.paint(Layer::Falling, cell).half_scale_color;
  if (theme.display().color_depth > ColorDepth::Sixteen && block_color != kDefaultColor)
    return Style(indexed(kBlackIndex), block_color, kBold);
  return theme.piece_text_style(cell).with(kReverse);
}

// Writes up to two characters in the middle of a cell of the well.
void label_well_cell(Canvas& canvas, Scale scale, Rect well, Point cell, const std::string& text,
                     Style style) {
  constexpr int kLabelWidth = 2;
  if (cell.y < 0) return;
  const Rect label = well.inset(1, 0)
                         .columns(columns_of(cell.x, scale), columns_of(1, scale))
                         .row(rows_of(cell.y, scale))
                         .middle_columns(kLabelWidth);
  canvas.text(label.x, label.y, padded_to(text, kLabelWidth), style);
}

}  // namespace

void draw_coach_panel(Canvas& canvas, const Theme& theme, Rect frame, const TextRows& advice) {
  constexpr std::string_view kCostHeading = " COST ";
  constexpr int kGapBeforeCost = 2;
  const Rect inside = draw_frame(canvas, theme, frame, "COACH");
  TextRows rows;
  for (const TextRow& finding : advice) {
    const int cost_width = finding.second.empty() ? 0 : text_width(finding.second) + kGapBeforeCost;
    TextRows wrapped = wrapped_rows(finding.first, inside.width - cost_width, finding.first_tone);
    if (std::ssize(rows) + std::ssize(wrapped) > inside.height) continue;
    if (cost_width > 0) {
      wrapped.front() = {wrapped.front().first, finding.first_tone, finding.second,
                         finding.second_tone, TextRow::Align::Justified};
      canvas.text(inside.right() - text_width(kCostHeading), frame.y, kCostHeading,
                  theme.style(Tone::Dim));
    }
    append(rows, wrapped);
  }
  draw_rows(canvas, theme, inside.middle_rows(height_of(rows)), rows);
}

void draw_moves(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Rules& rules,
                const Board& board, const std::vector<Move>& moves, const std::vector<Point>& holes,
                const std::string& caption) {
  const bool numbered = scale != Scale::Half;
  std::vector<std::array<Point, 4>> pieces =
      cells_before_line_clears(rules, board, pieces_of(moves));
  if (!numbered && pieces.size() > 1) pieces.resize(1);
  const auto cell_of_move = [&](std::size_t i) { return cell_of(moves[i].placement.piece.shape); };

  Picture picture = Picture::empty_well(rules);
  // A move without a number needs a grey stack to stand out from.
  picture.add(board, numbered ? Layer::Locked : Layer::Dead);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (const Point& p : pieces[i]) picture.add(p, Layer::Falling, cell_of_move(i));
  }
  draw_still_well(canvas, theme, scale, well, picture, caption);
  if (!numbered) return;

  const Style hole_style(theme.style(Tone::Bad).fg(), theme.paint(Layer::Empty).style.bg(), kBold);
  for (const Point& p : holes) label_well_cell(canvas, scale, well, p, "×", hole_style);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Style style = move_number_style(theme, cell_of_move(i));
    for (const Point& p : pieces[i]) {
      const bool fills_hole = std::find(holes.begin(), holes.end(), p) != holes.end();
      label_well_cell(canvas, scale, well, p, fills_hole ? "×" : std::to_string(i + 1), style);
    }
  }
}

void draw_hold_and_queue_row(Canvas& canvas, const Theme& theme, Rect area, const Engine& engine) {
  const int label_row = area.take_top(1).y;
  const Scale scale = area.height >= rows_of(2, Scale::Normal) ? Scale::Normal : Scale::Half;
  const int preview_width = columns_of(4, scale);
  const auto draw_group = [&](const char* label, std::span<const Shape> shapes) {
    if (!shapes.empty()) canvas.text(area.x, label_row, label, theme.style(Tone::Dim));
    for (const Shape shape : shapes) {
      if (area.width < preview_width) return;
      const Rect preview = area.take_left(preview_width + 1);
      draw_preview(canvas, theme, scale, {preview.x, preview.y}, engine.rules(), shape,
                   Layer::Falling);
    }
  };
  if (const std::optional<Shape> held = engine.held()) {
    draw_group("HOLD", {&*held, 1});
    area.take_left(1);
  }
  draw_group("NEXT", engine.previews());
}

}  // namespace blocks
