// A Scene is everything that a screen adds to the match that it shows: keys, hints, a status line
// or a puzzle. It is plain data, so two scenes can be compared.
#pragma once

#include "view/figures.hpp"

namespace blocks {

// How the game compares with the player's best game of the same kind.
struct BestComparison {
  // This is the best result as text. It is empty if there is nothing to show.
  std::string best{};
  // This is the score to beat, in a mode that is ranked by score.
  std::int64_t best_score = 0;
  // In a mode that is ranked by time, this is the lead over the best game at the latest line.
  std::optional<Ms> ahead{};

  bool operator==(const BestComparison&) const = default;
};

// The place where a piece should go.
struct Target {
  Shape shape;
  std::array<Point, 4> cells;

  bool operator==(const Target&) const = default;
};

// A puzzle's goal and the player's record, which are shown in place of a game's figures.
struct PuzzlePanel {
  // The instructions and the advice are wrapped to the panel's width when they are drawn.
  TextRows instructions{};
  TextRows advice{};
  TextRow verdict{};
  Figure main_figure{};
  std::vector<Figure> minor_figures{};
  // The first target is for the piece in play.
  std::vector<Target> targets{};
  // This count includes the piece in play, but not the held piece.
  int pieces_left = 0;
  // The NEXT box keeps this many slots, even as the queue runs out.
  int preview_slots = 0;
  std::optional<Shape> held{};

  bool operator==(const PuzzlePanel&) const = default;
};

struct Scene {
  // The legend is the list of keys, which is drawn beside the well if there is room.
  TextRows legend{};
  // The notes describe a hint or a finesse fault in words.
  TextRows notes{};
  // MatchView moves the notes here when a match has no room for them outside the wells.
  TextRows notes_in_well{};
  // A tip is a row for each sentence. It is drawn left of the well, if has_room_for_tip().
  TextRows tip{};
  BestComparison comparison{};
  // In a match, these short lines are drawn under the first side's hold, if there is room.
  TextRows under_hold{};
  // Each player's keys are drawn inside that player's well at the start of a match.
  std::array<TextRows, 2> keys_in_well{};
  // These are the items of the status line. Those that do not fit are left out.
  TextRows status{};
  // The status line shows these items when it is otherwise empty and does not cover the floor.
  TextRows idle_status{};
  std::optional<Target> hint{};
  std::optional<PuzzlePanel> puzzle{};
  // This is the number that the count-in after a pause is showing, or 0.
  int count_in = 0;
  // The match's clock stops at the end, so the ending effect runs on this real time.
  Ms time_since_end = 0;
  // Effects are off while the clock is stopped or sped up.
  bool show_effects = true;
  // The countdown and the game-over text are hidden while a dialog is open.
  bool show_captions = true;
  // The pieces are hidden during a pause, so that the player cannot plan ahead.
  bool hide_pieces = false;

  bool operator==(const Scene&) const = default;
};

}  // namespace blocks
