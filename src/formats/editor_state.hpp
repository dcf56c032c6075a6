// A position that is being edited, and the changes that can be made to it.
#pragma once

#include <memory>

#include "formats/fumen.hpp"
#include "game/setup.hpp"

namespace blocks {

struct EditorState {
  const Rules* rules = nullptr;
  StartPosition position{};
  std::shared_ptr<const std::vector<FumenPage>> pages{};  // of the fumen that it came from, if any
  int page = 0;

  // A fumen, or rows as for --board. An Error says why it is neither.
  static EditorState from_text(std::string_view text);
  void turn_to(int number);  // a page, from 0; an Error if it does not fit the well

  void mirror();         // the pieces too
  void shift(Point by);  // rows come in empty; columns go round
  void fill_row_but(Point gap, int cell);

  std::optional<FumenPiece> pages_piece() const;  // unless the board has been changed
  StartPosition playable() const;                 // without any full rows
  bool operator==(const EditorState&) const = default;
};

// The draft, and those that it has been.
class EditorHistory {
 public:
  const EditorState& get() const { return history_[at_]; }
  bool empty() const { return history_.empty(); }
  bool edited() const { return edited_; }

  void open(const EditorState& state);  // one that came from elsewhere
  void set(const EditorState& state);
  void amend(const EditorState& state) { history_[at_] = state; }  // as a part of the last change
  void step(int by);                                               // back, or forward again

 private:
  std::vector<EditorState> history_;
  int at_ = -1;
  bool edited_ = false;
};

}  // namespace blocks
