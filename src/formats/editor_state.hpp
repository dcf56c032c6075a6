// The state of the board editor, the edits that can be made to it, and its undo history.
#pragma once

#include <memory>

#include "formats/fumen.hpp"
#include "game/setup.hpp"

namespace blocks {

// Returns a fumen of the position. A pattern is written as solution-finder's option, "-p PATTERN",
// or is left out if it is too long for a comment.
std::string fumen_with_pattern(const Rules& rules, const StartPosition& position);

// An EditorState is a position that is being edited. Unlike a game's board, it may have full rows.
struct EditorState {
  const Rules* rules = nullptr;
  StartPosition position{};
  // If the position came from a fumen, these are its pages and the index of the current page.
  std::shared_ptr<const std::vector<FumenPage>> pages{};
  int page = 0;

  // Parses a fumen, or rows written as for --board. Throws an Error if `text` is neither.
  static EditorState from_text(std::string_view text);

  // Replaces the position with a page of the fumen, if that page exists. Throws an Error if the
  // page's stack is too high for the well.
  void load_page(int index);

  // Flips the board from left to right, and swaps S with Z and J with L everywhere.
  void mirror();

  // Moves every cell. Columns wrap around, but rows that leave the board are lost.
  void shift(Point offset);

  // Fills the row of `gap` with `cell`, and leaves `gap` itself empty.
  void fill_row_except(Point gap, int cell);

  // The editor has either a queue or a pattern. These give it as text, and set it from text. Text
  // that is not all letters is a pattern, which may be half typed and so invalid.
  std::string queue_text() const;
  void set_queue_text(const std::string& text);

  // Returns the piece on the current fumen page, or nothing if the board has been edited since.
  std::optional<FumenPiece> page_piece() const;

  int full_row_count() const;

  // Returns the position with its full rows cleared, so that a game can start from it.
  StartPosition playable_position() const;

  bool operator==(const EditorState&) const = default;
};

// EditorHistory holds the editor's current state, and the states that undo and redo lead to.
class EditorHistory {
 public:
  const EditorState& current() const { return states_[current_]; }
  bool empty() const { return states_.empty(); }

  // Returns true if the newest state came from an edit, and not from open() or a change of page.
  bool edited() const { return edited_; }

  // Adds a state that came from outside the editor, such as a position from a game.
  void open(const EditorState& state);

  // Adds a state as a new undo step, and discards the states that could have been redone.
  void push(const EditorState& state);

  // Replaces the current state without adding an undo step.
  void replace_current(const EditorState& state) { states_[current_] = state; }

  // Undoes for a negative `offset`, and redoes for a positive one.
  void step(int offset);

 private:
  std::vector<EditorState> states_;
  int current_ = -1;
  bool edited_ = false;
};

}  // namespace blocks
