// Draws the board editor: the well with its cursor, the hold, the queue and the brushes. It also
// works out what a mouse click lands on.
#pragma once

#include "formats/editor_state.hpp"
#include "formats/fumen_conversion.hpp"
#include "search/planner.hpp"
#include "view/layout.hpp"

namespace blocks {

// These are the parts of the editor that can have the keyboard focus.
enum class EditorPart { Well, Queue, Hold };

// A StudyPanel is what the editor shows of the study of a pattern.
struct StudyPanel {
  // No row is wider than this.
  static constexpr int kWidth = 22;

  // These rows go in a frame in place of the brushes. A small window has only the summary.
  TextRows rows{};
  TextRow summary{};
  // The well shows this solution, if there is one.
  std::optional<CaptionedBoard> solution{};
};

// Everything that the editor's screen shows.
struct EditorScene {
  const EditorState& state;
  EditorPart focus = EditorPart::Well;
  Point cursor{};
  // The brush is the cell value that the cursor paints.
  int brush = kStone;
  // If there is a solution, the well shows its moves in place of the cursor.
  std::vector<Move> solution{};
  std::optional<StudyPanel> study{};
  TextRow message{};
  // The legend is the full list of keys, which goes beside the queue if there is room.
  TextRows legend{};
  // These few key hints go on the status line. There must be at least one.
  TextRows key_hints{};
};

void draw_editor(Canvas& canvas, const Theme& theme, const EditorScene& scene);

// What a mouse click lands on: a part of the editor, a brush, or neither.
struct EditorHit {
  std::optional<EditorPart> part{};
  // If the part is the well, this is the cell of the board that was clicked.
  Point cell{};
  std::optional<int> brush{};
};

// The position of the click is a column and a row of the window.
EditorHit editor_hit_test(Size window, const Rules& rules, Point click);

}  // namespace blocks
