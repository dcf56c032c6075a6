// An EditorInput turns keys, clicks and pasted queues into edits of the editor's position. It keeps
// the focus, the cursor and the brush.
#pragma once

#include <functional>

#include "input/key.hpp"
#include "store/notices.hpp"
#include "view/editor.hpp"

namespace blocks {

class EditorInput {
 public:
  // An edit that fails becomes a notice.
  EditorInput(EditorHistory& history, Notices& notices) : history_(history), notices_(notices) {}

  void handle_key(KeyCode code);
  void handle_mouse(const MouseEvent& mouse, Size window);
  void paste_queue(std::string_view line);
  // Returns true if the key adds a symbol of a pattern to the queue. Some of those keys have
  // another use, which they keep wherever their symbol would make no sense.
  bool types_pattern(KeyCode code) const;

  void focus_on_queue() { focus_ = EditorPart::Queue; }
  // This must be called when another position has been opened.
  void fit_cursor_to_rules();

  EditorPart focus() const { return focus_; }
  Point cursor() const { return cursor_; }
  int brush() const { return brush_; }
  bool has_pages() const { return state().pages && state().pages->size() > 1; }

 private:
  // One drag of the mouse paints a single cell value, and is undone as a single step.
  struct Drag {
    int cell;
    bool has_undo_step = false;
  };

  const EditorState& state() const { return history_.current(); }
  void edit(const std::function<void(EditorState&)>& change);
  EditorPart next_part() const;
  void handle_edit_key(EditorState& next, KeyCode code);
  void move_cursor(KeyCode arrow);
  void edit_board(EditorState& next, KeyCode code);

  EditorHistory& history_;
  Notices& notices_;
  EditorPart focus_ = EditorPart::Well;
  Point cursor_{0, kRows - 1};
  int brush_ = kStone;
  std::optional<Drag> drag_;
};

}  // namespace blocks
