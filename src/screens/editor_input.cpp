#include "screens/editor_input.hpp"

#include <algorithm>

#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "screens/menu.hpp"

namespace blocks {
namespace {

// The letters are in the order of the Shape enum.
std::optional<Shape> shape_for_key(KeyCode code) {
  const std::size_t index = std::u32string_view(U"iotszjl").find(code);
  if (index == std::u32string_view::npos) return std::nullopt;
  return static_cast<Shape>(index);
}

bool is_erase_key(KeyCode code) { return code == keys::kBackspace || code == keys::kDelete; }

void append_to_queue(EditorState& next, char symbol) {
  const std::string text = next.queue_text();
  if (text.size() < Dealer::kMaxGiven) next.set_queue_text(text + symbol);
}

void edit_queue(EditorState& next, KeyCode code) {
  const std::string text = next.queue_text();
  if (const std::optional<Shape> shape = shape_for_key(code))
    append_to_queue(next, letter_of(*shape));
  if (is_erase_key(code) && !text.empty()) next.set_queue_text(text.substr(0, text.size() - 1));
  if (code == 'x') next.set_queue_text("");
}

void edit_hold(std::optional<Shape>& held, KeyCode code) {
  if (const std::optional<Shape> shape = shape_for_key(code)) held = shape;
  if (is_erase_key(code) || code == 'x') held.reset();
}

}  // namespace

void EditorInput::handle_key(KeyCode code) {
  if (types_pattern(code)) {
    edit([&](EditorState& next) { append_to_queue(next, static_cast<char>(code)); });
  } else if (code == keys::kTab) {
    focus_ = next_part();
  } else if (code == 'u' || code == 'n') {
    history_.step(code == 'u' ? -1 : 1);
    fit_cursor_to_rules();
  } else {
    edit([&](EditorState& next) { handle_edit_key(next, code); });
  }
}

void EditorInput::handle_mouse(const MouseEvent& mouse, Size window) {
  const EditorHit hit = editor_hit_test(window, *state().rules, {mouse.x, mouse.y});
  if (!mouse.dragged) {
    focus_ = hit.part.value_or(focus_);
    brush_ = hit.brush.value_or(brush_);
    drag_.reset();
  }
  // A drag paints only if it began in the well.
  if (hit.part != EditorPart::Well || (mouse.dragged && !drag_)) return;
  cursor_ = hit.cell;
  EditorState next = state();
  int& cell = next.position.board[cursor_.y][cursor_.x];
  const bool erases = mouse.right_button || cell == brush_;
  if (!drag_) drag_ = Drag{.cell = erases ? kEmpty : brush_};
  cell = drag_->cell;
  if (next == state()) return;
  if (drag_->has_undo_step) {
    history_.replace_current(next);
  } else {
    history_.push(next);
    drag_->has_undo_step = true;
  }
}

void EditorInput::paste_queue(std::string_view line) {
  edit([&](EditorState& next) {
    next.position.pattern.clear();
    read_queue(line, next.position);
    if (!next.position.pattern.empty()) next.set_queue_text(pattern_on_one_line(line));
    if (!next.rules->hold) next.position.held.reset();
  });
}

// Applies `change` to a copy of the state, and saves the result as an undo step.
void EditorInput::edit(const std::function<void(EditorState&)>& change) {
  notices_.try_or_show([&] {
    EditorState next = state();
    change(next);
    history_.push(next);
  });
}

// Another position may have other rules, with a narrower well or without a hold.
void EditorInput::fit_cursor_to_rules() {
  cursor_.x = std::min(cursor_.x, state().rules->width - 1);
  if (!state().rules->hold && focus_ == EditorPart::Hold) focus_ = EditorPart::Well;
}

EditorPart EditorInput::next_part() const {
  if (focus_ == EditorPart::Well) return EditorPart::Queue;
  return focus_ == EditorPart::Queue && state().rules->hold ? EditorPart::Hold : EditorPart::Well;
}

void EditorInput::handle_edit_key(EditorState& next, KeyCode code) {
  switch (code) {
    case keys::kPageUp:
    case '[': next.load_page(next.page - 1); break;
    case keys::kPageDown:
    case ']': next.load_page(next.page + 1); break;
    case 'm': next.mirror(); break;
    case '+':
    case '=': next.shift({0, -1}); break;
    case '-': next.shift({0, 1}); break;
    case '<': next.shift({-1, 0}); break;
    case '>': next.shift({1, 0}); break;
    case keys::kLeft:
    case keys::kRight:
    case keys::kUp:
    case keys::kDown: move_cursor(code); break;
    default:
      if (focus_ == EditorPart::Well) edit_board(next, code);
      if (focus_ == EditorPart::Queue) edit_queue(next, code);
      if (focus_ == EditorPart::Hold) edit_hold(next.position.held, code);
  }
}

void EditorInput::move_cursor(KeyCode arrow) {
  focus_ = EditorPart::Well;
  cursor_.x = wrapped_index(cursor_.x, horizontal_direction(arrow), state().rules->width);
  cursor_.y = std::clamp(cursor_.y + vertical_direction(arrow), 0, kRows - 1);
}

void EditorInput::edit_board(EditorState& next, KeyCode code) {
  int& cell = next.position.board[cursor_.y][cursor_.x];
  // A piece's letter, or G for grey, picks up that brush and paints with it.
  if (const std::optional<Shape> shape = shape_for_key(code); shape || code == 'g') {
    brush_ = shape ? cell_of(*shape) : kStone;
    cell = brush_;
  }
  if (code == keys::kSpace) cell = cell == kEmpty ? brush_ : kEmpty;
  if (is_erase_key(code)) cell = kEmpty;
  if (code == 'f') next.fill_row_except(cursor_, kStone);
  if (code == 'x') next.position.board = {};
}

bool EditorInput::types_pattern(KeyCode code) const {
  if (focus_ != EditorPart::Queue) return false;
  const std::string& pattern = state().position.pattern;
  if (code == 'p') return pattern.ends_with('*') || pattern.ends_with(']');
  if (code == '[') return !pattern.empty() || !has_pages();
  const std::u32string_view symbols = pattern.empty() ? U"*,;" : U"*,;]^!1234567";
  return symbols.find(code) != std::u32string_view::npos;
}

}  // namespace blocks
