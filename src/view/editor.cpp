#include "view/editor.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/notation.hpp"
#include "view/findings.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

constexpr int kBrushes = kStone;  // the cells from 1 up
constexpr int kBrushWidth = 3;
constexpr int kMaxPictured = 6;    // of the queue
constexpr int kEditorLegend = 14;  // columns

// A part that has no room has no width.
struct EditorLayout {
  Layout whole;
  Scale pieces;
  Rect well{}, hold{}, queue{}, brushes{}, words{}, legend{};
};

EditorLayout lay_out_editor(Size window, const Rules& rules) {
  const Layout whole = lay_out(window, rules, 1);
  const auto& [left, well, right] = whole.sides[0];
  const bool roomy = std::min(left.width, right.width) >= columns_of(4, whole.scale) + 4;
  EditorLayout layout{whole, roomy ? whole.scale : Scale::Half, well};
  const int width = std::max(columns_of(4, layout.pieces) + (roomy ? 4 : 2), 6);
  const int step = rows_of(2, layout.pieces) + 1;
  if (right.width > 0)
    layout.queue = {right.x, right.y, width,
                    std::min((right.height - 2) / step, kMaxPictured) * step + 1};
  layout.legend = {layout.queue.right() + 1, right.y + 1, right.right() - layout.queue.right() - 1,
                   right.height};
  if (left.width == 0) return layout;
  if (rules.hold) layout.hold = {left.right() - width - (roomy ? 1 : 0), left.y, width, step + 1};
  const int across = std::min(left.width - (roomy ? 1 : 0), whole.scale == Scale::Large ? 40 : 27);
  layout.words = {left.right() - across - (roomy ? 1 : 0), left.y + step + 2, across,
                  left.height - step - 3};
  if (across >= kBrushes * kBrushWidth + 3) {
    layout.brushes = layout.words.rows(0, 4);
    layout.brushes.width = kBrushes * kBrushWidth + 3;
    layout.brushes.x = layout.words.right() - layout.brushes.width;
    layout.words = {layout.brushes.x + 1, layout.words.y + 5, layout.brushes.width - 1,
                    layout.words.height - 5};
  }
  return layout;
}

bool within(Rect area, Point p) {
  return p.x >= area.x && p.x < area.right() && p.y >= area.y && p.y < area.bottom();
}

char brush_key(int cell) { return cell == kStone ? 'G' : letter_of(cell); }

void draw_brushes(Canvas& canvas, const Theme& theme, Rect frame, int brush) {
  draw_frame(canvas, theme, frame, "BRUSH KEYS");
  for (int cell = 1; cell <= kBrushes; ++cell) {
    const int x = frame.x + 2 + (cell - 1) * kBrushWidth;
    draw_blocks(canvas, theme, Scale::Normal, {x, frame.y + 1}, std::string(1, letter_of(cell)),
                Layer::Falling);
    canvas.text(x, frame.y + 2,
                lowered(std::string(1, brush_key(cell))) + (cell == brush ? "▲" : ""),
                theme.style(cell == brush ? Tone::Accent : Tone::Dim));
  }
}

// A queue that is being typed shows its end.
void draw_shapes(Canvas& canvas, const Theme& theme, const EditorLayout& layout, const Rules& rules,
                 EditorPart part, std::span<const Shape> shapes, bool focused) {
  const Rect frame = part == EditorPart::Hold ? layout.hold : layout.queue;
  if (frame.width == 0) return;
  draw_frame(canvas, theme, frame,
             part == EditorPart::Hold ? "HOLD"
             : frame.width < 7        ? "NEXT"
                                      : "QUEUE",
             focused ? Tone::Accent : Tone::Frame);
  const int step = rows_of(2, layout.pieces) + 1;
  const auto places = static_cast<std::size_t>((frame.height - 1) / step);
  const std::size_t shown = std::min(shapes.size(), places);
  Point at = {frame.x + (frame.width - columns_of(4, layout.pieces)) / 2, frame.y + 1};
  for (const Shape shape : focused ? shapes.last(shown) : shapes.first(shown)) {
    draw_preview(canvas, theme, layout.pieces, at, rules, shape, Layer::Falling);
    at.y += step;
  }
  if (shapes.size() > shown) {
    draw_rows(canvas, theme, frame.rows(frame.height - 1, 1),
              {centred("+" + std::to_string(shapes.size() - shown), Tone::Dim)});
  }
}

void draw_board(Canvas& canvas, const Theme& theme, const EditorLayout& layout,
                const EditorScene& scene) {
  const EditorState& state = scene.state;
  const Scale scale = layout.whole.scale;
  const std::string caption =
      !state.pages || state.pages->size() == 1
          ? ""
          : std::to_string(state.page + 1) + "/" + std::to_string(state.pages->size());
  if (!scene.solution.empty()) {
    return draw_moves(canvas, theme, scale, layout.well, *state.rules, state.playable().board,
                      scene.solution, {}, caption);
  }
  const bool focused = scene.focus == EditorPart::Well;
  Picture picture = Picture::empty_well(*state.rules);
  picture.add(state.position.board, Layer::Settled);
  if (const std::optional<FumenPiece> piece = state.pages_piece()) {
    for (const Point& p : piece->cells)
      picture.add({p.x, kRows - 1 - p.y}, Layer::Flash, cell_of(piece->shape));
  }
  if (focused && scale == Scale::Half) picture.mark(scene.cursor);
  picture.draw(canvas, theme, scale, {layout.well.x + 1, layout.well.y});
  draw_walls(canvas, theme, scale, layout.well, *state.rules, theme.style(Tone::Frame), caption);
  const int under = state.position.board[scene.cursor.y][scene.cursor.x];
  const Style style = under == kEmpty ? Style(theme.style(Tone::Strong).fg(),
                                              theme.paint(Layer::Empty).style.bg(), kBold)
                                      : theme.ink(under).with(kReverse).with(kBold);
  for (int row = 0; focused && scale != Scale::Half && row < rows_of(1, scale); ++row) {
    canvas.text(layout.well.x + 1 + columns_of(scene.cursor.x, scale),
                layout.well.y + rows_of(scene.cursor.y, scale) + row,
                scale == Scale::Normal ? "[]"
                : row == 0             ? "╭──╮"
                                       : "╰──╯",
                style);
  }
}

// Any text may come in a comment, so a word that is too long is cut.
TextRows words_of(const EditorScene& scene, int width) {
  const EditorState& state = scene.state;
  TextRows rows = wrapped(scene.message.first, width, scene.message.first_tone);
  const auto add = [&](const char* label, const TextRows& text) {
    if (text.empty()) return;
    if (!rows.empty()) rows.emplace_back();
    rows.push_back({label, Tone::Dim});
    append(rows, text);
  };
  std::string letters = format_queue(state.position.queue);
  for (std::size_t at = kShapes; at < letters.size(); at += kShapes + 1) letters.insert(at, " ");
  const bool typing = scene.focus == EditorPart::Queue;
  if (typing || state.position.queue.size() > kMaxPictured)
    add("THE QUEUE", wrapped(letters + (typing ? "_" : ""), width, Tone::Text));
  const std::string comment = state.pages ? (*state.pages)[state.page].comment : "";
  const std::size_t from =
      comment.starts_with("#Q=") ? std::min(comment.find(';'), comment.size() - 1) + 1 : 0;
  add("COMMENT", wrapped(printable(comment.substr(from)), width, Tone::Text));
  return rows;
}

}  // namespace

void draw_editor(Canvas& canvas, const Theme& theme, const EditorScene& scene) {
  const Rules& rules = *scene.state.rules;
  const StartPosition& position = scene.state.position;
  const EditorLayout layout = lay_out_editor(canvas.size(), rules);
  draw_board(canvas, theme, layout, scene);
  draw_shapes(canvas, theme, layout, rules, EditorPart::Hold,
              position.held ? std::span(&*position.held, 1) : std::span<const Shape>(),
              scene.focus == EditorPart::Hold);
  draw_shapes(canvas, theme, layout, rules, EditorPart::Queue, position.queue,
              scene.focus == EditorPart::Queue);
  if (layout.brushes.width > 0) draw_brushes(canvas, theme, layout.brushes, scene.brush);
  const bool wordy = layout.words.width >= 16;
  if (wordy) draw_rows(canvas, theme, layout.words, words_of(scene, layout.words.width));
  const bool listed = layout.legend.width >= kEditorLegend;
  if (listed) draw_rows(canvas, theme, layout.legend, scene.legend);
  if (!wordy && !scene.message.first.empty()) {
    draw_line(canvas, theme, layout.whole.status_row, {scene.message});
  } else if (!listed || !layout.whole.cramped()) {
    draw_line(canvas, theme, layout.whole.status_row, scene.keys);
  } else {
    draw_rows(canvas, theme, layout.legend.rows(layout.legend.height - 4, 2),
              {scene.keys.front(), scene.keys.back()});
  }
}

// At half size a character holds two rows, and a click lands on the lower.
EditorHit editor_hit(Size window, const Rules& rules, Point at) {
  const EditorLayout layout = lay_out_editor(window, rules);
  const Rect inside = {layout.well.x + 1, layout.well.y, layout.well.width - 2,
                       layout.well.height - 1};
  const int size = columns_of(1, layout.whole.scale);
  if (within(inside, at))
    return {EditorPart::Well, {(at.x - inside.x) / size, (2 * (at.y - inside.y) + 1) / size}};
  if (within(layout.hold, at)) return {EditorPart::Hold};
  if (within(layout.queue, at)) return {EditorPart::Queue};
  if (!within(layout.brushes, at)) return {};
  return {.brush = std::clamp((at.x - layout.brushes.x - 2) / kBrushWidth + 1, 1, kBrushes)};
}

}  // namespace blocks
