// The editor as it is shown: the well with a cursor, the hold and the queue, and the brushes.
#pragma once

#include "formats/editor_state.hpp"
#include "search/planner.hpp"
#include "view/layout.hpp"

namespace blocks {

enum class EditorPart { Well, Queue, Hold };

struct EditorScene {
  const EditorState& state;
  EditorPart focus = EditorPart::Well;
  Point cursor{};
  int brush = kStone;
  std::vector<Move> solution{};
  TextRow message{};
  TextRows legend{};
  TextRows keys{};  // the few for the bottom line
};

void draw_editor(Canvas& canvas, const Theme& theme, const EditorScene& scene);

// What a click at a place in the window lands on.
struct EditorHit {
  std::optional<EditorPart> part{};
  Point cell{};
  std::optional<int> brush{};
};
EditorHit editor_hit(Size window, const Rules& rules, Point at);

}  // namespace blocks
