#include "view/findings.hpp"

#include <algorithm>

#include "coach/moves.hpp"
#include "view/well.hpp"
#include "view/wording.hpp"

namespace blocks {

std::string sentence_of(const Finding& finding, const Bindings& bindings) {
  return finding.reason +
         (finding.kind == Finding::Kind::Finesse ? ": " + keys_text(finding.keys, bindings) : "");
}

TextRows finding_rows(const std::vector<Finding>& findings, const Bindings& bindings,
                      std::size_t most) {
  if (findings.empty()) return {{std::string(kNothingToFix), Tone::Good}};
  TextRows rows;
  for (const Finding& finding : std::span(findings).first(std::min(most, findings.size()))) {
    const bool told = finding.kind == Finding::Kind::Stack;  // its reason has the cost in it
    rows.push_back({sentence_of(finding, bindings), Tone::Text, told ? "" : finding.cost,
                    Tone::Warn, TextRow::Align::Apart});
  }
  return rows;
}

void draw_moves(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Rules& rules,
                const Board& board, const std::vector<Move>& moves, const std::vector<Point>& holes,
                const std::string& caption) {
  const std::vector<std::array<Point, 4>> pieces = on_first_board(rules, board, pieces_of(moves));
  const auto cell = [&](std::size_t i) { return cell_of(moves[i].placement.piece.shape); };
  Picture picture = Picture::empty_well(rules);
  picture.add(board, scale == Scale::Half ? Layer::Dead : Layer::Settled);
  for (std::size_t i = 0;
       i < (scale == Scale::Half ? std::min<std::size_t>(pieces.size(), 1) : pieces.size()); ++i) {
    for (const Point& p : pieces[i]) picture.add(p, Layer::Falling, cell(i));
  }
  picture.draw(canvas, theme, scale, {well.x + 1, well.y});
  draw_walls(canvas, theme, scale, well, rules, theme.style(Tone::Frame), caption);
  if (scale == Scale::Half) return;

  const bool large = scale == Scale::Large;
  const auto label = [&](Point p, const std::string& text, Style style) {
    if (p.y >= 0)
      canvas.text(well.x + 1 + columns_of(p.x, scale) + (large ? 1 : 0),
                  well.y + rows_of(p.y, scale), text, style);
  };
  for (const Point& p : holes)
    label(p, "× ", Style(theme.style(Tone::Bad).fg(), theme.paint(Layer::Empty).style.bg(), kBold));
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Color face = theme.paint(Layer::Falling, cell(i)).solid;
    const Style style = theme.display().depth > Depth::Sixteen && face != kDefaultColor
                            ? Style(indexed(16), face, kBold)
                            : theme.ink(cell(i)).with(kReverse);
    for (const Point& p : pieces[i]) {
      const bool hole = std::find(holes.begin(), holes.end(), p) != holes.end();
      label(p, padded_to(hole ? "×" : std::to_string(i + 1), 2), style);
    }
  }
}

void draw_pieces_to_come(Canvas& canvas, const Theme& theme, Rect area, const Engine& engine) {
  const Scale scale = area.height > 2 ? Scale::Normal : Scale::Half;
  const int each = columns_of(4, scale) + 1;
  int x = area.x;
  const auto draw = [&](const char* label, std::span<const Shape> shapes) {
    if (!shapes.empty()) canvas.text(x, area.y, label, theme.style(Tone::Dim));
    for (const Shape shape : shapes) {
      if (x + each - 1 > area.right()) return;
      draw_preview(canvas, theme, scale, {x, area.y + 1}, engine.rules(), shape, Layer::Falling);
      x += each;
    }
  };
  if (const std::optional<Shape> held = engine.held()) {
    draw("HOLD", {&*held, 1});
    ++x;
  }
  draw("NEXT", engine.previews());
}

}  // namespace blocks
