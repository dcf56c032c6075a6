// A Scene is everything that a screen adds to the match that it shows: keys, hints, a status line
// or a puzzle. It is plain data, so two scenes can be compared.
#pragma once

#include "view/figures.hpp"

namespace blocks {

// How the game compares with the player's best game of the same kind.
struct BestComparison {
  // The best result as it is written on the screen. It is empty if there is nothing to show.
  std::string best{};
  // The score to beat, in a mode that is ranked by score.
  std::int64_t best_score = 0;
  // The lead over the best game at the latest cleared line, in a mode that is ranked by time.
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
  // These two are wrapped to the panel's width when they are drawn.
  TextRows instructions{};
  TextRows advice{};
  TextRow verdict{};
  Figure main_figure{};
  std::vector<Figure> minor_figures{};
  // The first target is for the piece in play.
  std::vector<Target> targets{};
  // The number of the puzzle's pieces that are left, counting the piece in play but not the hold.
  int pieces_left = 0;
  // The size of the NEXT box, which stays the same while the queue runs out.
  int preview_slots = 0;
  std::optional<Shape> held{};

  bool operator==(const PuzzlePanel&) const = default;
};

struct Scene {
  // The list of keys, which is drawn beside the well if there is room.
  TextRows legend{};
  // A hint or a finesse fault, in words.
  TextRows notes{};
  // MatchView moves the notes here when a match has no room for them outside the wells.
  TextRows notes_in_well{};
  BestComparison comparison{};
  // Each player's keys, which are drawn inside that player's well at the start of a match.
  std::array<TextRows, 2> keys_in_well{};
  // The parts of the status line. Those that do not fit are left out.
  TextRows status{};
  // The status line's text when there is nothing else to say and the window has a row to spare.
  TextRows idle_status{};
  std::optional<Target> hint{};
  std::optional<PuzzlePanel> puzzle{};
  // The number that the count-in after a pause is showing, or 0.
  int count_in = 0;
  // The real time since the match ended. The ending effect needs it, as the match's clock stops.
  Ms time_since_end = 0;
  // Effects are off while the clock is stopped or sped up.
  bool show_effects = true;
  // The countdown and the ending's words are off under a dialog.
  bool show_captions = true;
  // The pieces are hidden during a pause, so that a pause is no time to plan.
  bool hide_pieces = false;

  bool operator==(const Scene&) const = default;
};

}  // namespace blocks
