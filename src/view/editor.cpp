#include "view/editor.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/notation.hpp"
#include "view/findings.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

// ---- Layout ----

// There is a brush for each cell value from 1 to kStone: the seven piece colours, and grey.
constexpr int kBrushCount = kStone;
constexpr int kBrushWidth = 3;
// The first brush is this many columns from the left edge of the brushes' frame.
constexpr int kFirstBrushOffset = 2;
constexpr int kBrushFrameWidth = kFirstBrushOffset + kBrushCount * kBrushWidth + 1;
constexpr int kBrushFrameHeight = 4;

constexpr int kMaxQueuePreviews = 6;
// The notes and the legend are not drawn in areas narrower than these.
constexpr int kMinNotesWidth = 16;
constexpr int kMinEditorLegendWidth = 15;

// The left panel holds the hold, the brushes and the notes, from top to bottom. The right panel
// holds the queue, with the legend beside it. A part has zero width if there is no room for it.
struct EditorLayout {
  // The editor starts from the layout of a solo game.
  Layout game;
  Scale preview_scale = Scale::Half;
  Rect well;
  Rect hold;
  Rect brushes;
  Rect notes;
  Rect queue;
  Rect legend;
};

int preview_frame_height(int previews, Scale scale) {
  return 1 + previews * rows_per_preview(scale);
}

void lay_out_brushes_and_notes(EditorLayout& layout, Rect area) {
  if (area.width >= kBrushFrameWidth) {
    area = area.last_columns(kBrushFrameWidth);
    layout.brushes = area.take_top(kBrushFrameHeight);
    area.take_top(1);
    area.take_left(1);
  }
  layout.notes = area;
}

EditorLayout lay_out_editor(Size window, const Rules& rules) {
  EditorLayout layout;
  layout.game = lay_out(window, rules, 1);
  Rect left = layout.game.sides[0].left;
  const Rect right = layout.game.sides[0].right;
  layout.well = layout.game.sides[0].well;

  // A wide frame has full-size previews with a margin around them. A narrow frame has neither.
  const int wide_frame_width = padded_frame_width(layout.game.scale);
  const bool wide = std::min(left.width, right.width) >= wide_frame_width;
  const int frame_width = wide ? wide_frame_width : preview_frame_width(Scale::Half);
  layout.preview_scale = wide ? layout.game.scale : Scale::Half;

  if (right.width > 0) {
    const int previews =
        std::min((right.height - kFrameBorderRows) / rows_per_preview(layout.preview_scale),
                 kMaxQueuePreviews);
    layout.queue =
        right.columns(0, frame_width).rows(0, preview_frame_height(previews, layout.preview_scale));
  }
  Rect beside_queue = right;
  beside_queue.take_left(layout.queue.width + 1);
  layout.legend = beside_queue.rows(1, right.height);

  if (left.width > 0) {
    if (wide) left.take_right(1);
    const Rect hold_rows = left.take_top(preview_frame_height(1, layout.preview_scale));
    if (rules.hold) layout.hold = hold_rows.last_columns(frame_width);
    lay_out_brushes_and_notes(layout, left.inset(0, 1));
  }
  return layout;
}

// Returns the part of the well that is inside its walls and above its floor.
Rect editor_board_area(const EditorLayout& layout) {
  Rect area = layout.well.inset(1, 0);
  area.take_bottom(1);
  return area;
}

// ---- The panels ----

// Returns the key that selects a brush. It is the piece's letter, or "g" for grey.
std::string brush_key(int cell) {
  return cell == kStone ? "g" : lowercased(std::string(1, letter_of(cell)));
}

void draw_brushes(Canvas& canvas, const Theme& theme, Rect frame, int selected_brush) {
  draw_frame(canvas, theme, frame, "BRUSH KEYS");
  Rect area = frame.inset(kFirstBrushOffset, 1);
  for (int cell = 1; cell <= kBrushCount; ++cell) {
    const Rect brush = area.take_left(kBrushWidth);
    const bool selected = cell == selected_brush;
    draw_blocks(canvas, theme, Scale::Normal, {brush.x, brush.y}, std::string(1, letter_of(cell)),
                Layer::Falling);
    canvas.text(brush.x, brush.y + 1, brush_key(cell) + (selected ? "▲" : ""),
                theme.style(selected ? Tone::Accent : Tone::Dim));
  }
}

// The hold or the queue, as a column of piece previews in a frame.
struct PreviewList {
  Rect frame;
  std::string_view title;
  std::span<const Shape> shapes;
  bool focused;
};

// Pieces are typed at the end of the queue, so a list that has the focus shows its last pieces. The
// bottom border gives the number of pieces that do not fit.
void draw_preview_list(Canvas& canvas, const Theme& theme, Scale scale, const Rules& rules,
                       const PreviewList& list) {
  if (list.frame.width == 0) return;
  draw_frame(canvas, theme, list.frame, list.title, list.focused ? Tone::Accent : Tone::Frame);

  Rect area = list.frame.middle_columns(columns_of(4, scale));
  area.take_top(1);
  const auto capacity = static_cast<std::size_t>(area.height / rows_per_preview(scale));
  const std::size_t visible = std::min(list.shapes.size(), capacity);
  for (const Shape shape : list.focused ? list.shapes.last(visible) : list.shapes.first(visible)) {
    const Rect preview = area.take_top(rows_per_preview(scale));
    draw_preview(canvas, theme, scale, {preview.x, preview.y}, rules, shape, Layer::Falling);
  }
  if (const std::size_t hidden = list.shapes.size() - visible; hidden > 0) {
    draw_rows(canvas, theme, list.frame.last_rows(1),
              {centred_row("+" + std::to_string(hidden), Tone::Dim)});
  }
}

// Breaks a pattern into lines, after a comma or a semicolon where that is possible.
TextRows pattern_rows(std::string_view pattern, int width) {
  TextRows rows;
  while (!pattern.empty()) {
    std::string_view line = pattern.substr(0, width);
    const std::size_t last_break = line.find_last_of(",;");
    if (line.size() < pattern.size() && last_break != std::string_view::npos)
      line = line.substr(0, last_break + 1);
    rows.push_back({std::string(line), Tone::Strong});
    pattern.remove_prefix(line.size());
  }
  return rows;
}

// A pattern has no pieces to preview, so its text goes in the queue's frame. The end of the text is
// shown if it does not all fit.
void draw_pattern(Canvas& canvas, const Theme& theme, Rect frame, const EditorScene& scene) {
  if (frame.width == 0) return;
  const bool has_margin = frame.width > preview_frame_width(Scale::Half);
  const Rect area = frame.inset(has_margin ? 2 : 1, 1);
  const bool typing = scene.focus == EditorPart::Queue && !scene.study;
  TextRows rows = pattern_rows(scene.state.position.pattern + (typing ? "_" : ""), area.width);
  if (std::ssize(rows) > area.height) rows.erase(rows.begin(), rows.end() - area.height);
  draw_rows(canvas, theme, area, rows);
}

void draw_editor_hold_and_queue(Canvas& canvas, const Theme& theme, const EditorLayout& layout,
                                const EditorScene& scene) {
  const Rules& rules = *scene.state.rules;
  const StartPosition& position = scene.state.position;
  std::span<const Shape> held;
  if (position.held) held = {&*position.held, 1};
  draw_preview_list(canvas, theme, layout.preview_scale, rules,
                    {layout.hold, "HOLD", held, scene.focus == EditorPart::Hold});

  const bool long_title_fits = layout.queue.inset(1, 0).width >= text_width("QUEUE");
  draw_preview_list(canvas, theme, layout.preview_scale, rules,
                    {layout.queue, long_title_fits ? "QUEUE" : "NEXT", position.queue,
                     scene.focus == EditorPart::Queue});
  if (!position.pattern.empty()) draw_pattern(canvas, theme, layout.queue, scene);
}

// Returns the queue as letters, with a space after every seven so that it can be wrapped.
std::string queue_in_bags(const std::vector<Shape>& queue) {
  std::string letters = format_queue(queue);
  for (std::size_t i = kShapes; i < letters.size(); i += kShapes + 1) letters.insert(i, " ");
  return letters;
}

// Returns the comment of the current fumen page. A fumen quiz starts its comment with the queue, as
// in "#Q=[T](O)SZ;", and that part is left out.
std::string page_comment(const EditorState& state) {
  if (!state.pages) return "";
  std::string_view comment = (*state.pages)[state.page].comment;
  if (comment.starts_with("#Q=")) take_until(comment, ';');
  return printable(comment);
}

// The notes are the latest message, the queue in letters, and the fumen page's comment.
TextRows editor_notes(const EditorScene& scene, int width) {
  TextRows rows = wrapped_rows(scene.message.first, width, scene.message.first_tone);
  const auto add_section = [&](const char* heading, const std::string& text) {
    const TextRows section = wrapped_rows(text, width, Tone::Text);
    if (section.empty()) return;
    if (!rows.empty()) rows.emplace_back();
    rows.push_back({heading, Tone::Dim});
    append(rows, section);
  };
  const std::vector<Shape>& queue = scene.state.position.queue;
  const bool typing = scene.focus == EditorPart::Queue;
  const bool has_pattern = !scene.state.position.pattern.empty();
  if (!has_pattern && (typing || queue.size() > kMaxQueuePreviews))
    add_section("QUEUE", queue_in_bags(queue) + (typing ? "_" : ""));
  if (typing && queue.empty()) {
    if (!rows.empty()) rows.emplace_back();
    append(rows, wrapped_rows("A pattern such as I,*p4 stands for many queues.", width));
  }
  add_section("COMMENT", page_comment(scene.state));
  return rows;
}

// ---- The well ----

// Returns a page number such as "2/5", or an empty string unless the fumen has several pages.
std::string page_caption(const EditorState& state) {
  if (!state.pages || state.pages->size() == 1) return "";
  return std::to_string(state.page + 1) + "/" + std::to_string(state.pages->size());
}

// Draws the cursor as an outline around its cell. The scale must not be Scale::Half.
void draw_cursor_outline(Canvas& canvas, const Theme& theme, const EditorLayout& layout,
                         const EditorScene& scene) {
  const int cell = scene.state.position.board[scene.cursor.y][scene.cursor.x];
  const Style style = cell == kEmpty ? Style(theme.style(Tone::Strong).fg(),
                                             theme.paint(Layer::Empty).style.bg(), kBold)
                                     : theme.piece_text_style(cell).with(kReverse).with(kBold);
  const Scale scale = layout.game.scale;
  const Rect board = editor_board_area(layout);
  const int x = board.x + columns_of(scene.cursor.x, scale);
  const int y = board.y + rows_of(scene.cursor.y, scale);
  if (scale == Scale::Large) {
    canvas.text(x, y, "╭──╮", style);
    canvas.text(x, y + 1, "╰──╯", style);
  } else {
    canvas.text(x, y, "[]", style);
  }
}

// The stack is dimmed, so that the solution's pieces stand out from it.
Picture solution_picture(const Rules& rules, const Board& solution) {
  Picture picture = Picture::empty_well(rules);
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < rules.width; ++x) {
      const int cell = solution[y][x];
      if (cell != kEmpty) picture.add({x, y}, cell == kStone ? Layer::Dead : Layer::Falling, cell);
    }
  }
  return picture;
}

// Returns false if there is no room for the panel, which goes where the brushes and the notes do.
bool draw_study_panel(Canvas& canvas, const Theme& theme, const EditorLayout& layout,
                      const StudyPanel& panel) {
  Rect frame = layout.brushes;
  frame.height = height_of(panel.rows) + kFrameBorderRows;
  if (frame.width == 0 || frame.bottom() > layout.notes.bottom()) return false;
  draw_rows(canvas, theme, draw_frame(canvas, theme, frame, "PERFECT CLEAR"), panel.rows);
  return true;
}

void draw_editor_well(Canvas& canvas, const Theme& theme, const EditorLayout& layout,
                      const EditorScene& scene) {
  const EditorState& state = scene.state;
  const Scale scale = layout.game.scale;
  if (scene.study && scene.study->solution) {
    const CaptionedBoard& solution = *scene.study->solution;
    draw_still_well(canvas, theme, scale, layout.well,
                    solution_picture(*state.rules, solution.board), solution.caption);
    return;
  }
  if (!scene.solution.empty()) {
    draw_moves(canvas, theme, scale, layout.well, *state.rules, state.playable_position().board,
               scene.solution, {}, page_caption(state));
    return;
  }

  Picture picture = Picture::empty_well(*state.rules);
  picture.add(state.position.board, Layer::Locked);
  if (const std::optional<FumenPiece> piece = state.page_piece()) {
    // A fumen counts rows up from the floor, and a board counts them down from the top.
    for (const Point& p : piece->cells)
      picture.add({p.x, kRows - 1 - p.y}, Layer::Flash, cell_of(piece->shape));
  }
  // At half scale a block is too small for an outline, so the cursor is a highlighted cell.
  const bool shows_cursor = scene.focus == EditorPart::Well;
  if (shows_cursor && scale == Scale::Half) picture.mark(scene.cursor);

  draw_still_well(canvas, theme, scale, layout.well, picture, page_caption(state));
  if (shows_cursor && scale != Scale::Half) draw_cursor_outline(canvas, theme, layout, scene);
}

}  // namespace

void draw_editor(Canvas& canvas, const Theme& theme, const EditorScene& scene) {
  const EditorLayout layout = lay_out_editor(canvas.size(), *scene.state.rules);
  const bool shows_legend = layout.legend.width >= kMinEditorLegendWidth;

  draw_editor_well(canvas, theme, layout, scene);
  draw_editor_hold_and_queue(canvas, theme, layout, scene);
  if (shows_legend) draw_rows(canvas, theme, layout.legend, scene.legend);
  // A message that has no room on the left takes the status line.
  TextRow status;
  if (scene.study) {
    if (!draw_study_panel(canvas, theme, layout, *scene.study)) status = scene.study->summary;
  } else {
    if (layout.brushes.width > 0) draw_brushes(canvas, theme, layout.brushes, scene.brush);
    if (layout.notes.width >= kMinNotesWidth) {
      draw_rows(canvas, theme, layout.notes, editor_notes(scene, layout.notes.width));
    } else {
      status = scene.message;
    }
  }

  if (!status.first.empty()) {
    draw_hint_line(canvas, theme, layout.game.status_row, {status});
  } else if (shows_legend && layout.game.status_covers_floor()) {
    // The status line would cover the floor, so the first and last hints go below the legend.
    constexpr int kRowsFromBottom = 4;
    draw_rows(canvas, theme, layout.legend.last_rows(kRowsFromBottom),
              {scene.key_hints.front(), scene.key_hints.back()});
  } else {
    draw_hint_line(canvas, theme, layout.game.status_row, scene.key_hints);
  }
}

EditorHit editor_hit_test(Size window, const Rules& rules, Point click) {
  const EditorLayout layout = lay_out_editor(window, rules);
  if (const Rect board = editor_board_area(layout); board.contains(click.x, click.y)) {
    // A block is as many half rows tall as it is columns wide. A click counts as being in the lower
    // half of its row, which matters only at half scale.
    const int block_size = columns_of(1, layout.game.scale);
    const int half_row = 2 * (click.y - board.y) + 1;
    return {EditorPart::Well, {(click.x - board.x) / block_size, half_row / block_size}};
  }
  if (layout.hold.contains(click.x, click.y)) return {EditorPart::Hold};
  if (layout.queue.contains(click.x, click.y)) return {EditorPart::Queue};
  if (layout.brushes.contains(click.x, click.y)) {
    const int index = (click.x - layout.brushes.x - kFirstBrushOffset) / kBrushWidth;
    return {.brush = std::clamp(index + 1, 1, kBrushCount)};
  }
  return {};
}

}  // namespace blocks
