// A match as it is shown: in play, in a replay or in an export.
#pragma once

#include <optional>
#include <string>

#include "game/match.hpp"
#include "view/figures.hpp"
#include "view/inside.hpp"
#include "view/well.hpp"

namespace blocks {

// How the game stands against the best of its kind.
struct BestComparison {
  std::string best{};           // as it is written; empty if there is nothing to say
  std::int64_t best_score = 0;  // to be passed, in a mode that is ranked by it
  std::optional<Ms> ahead{};    // of the best race, at the latest line
};

struct Target {
  Shape shape;
  std::array<Point, 4> cells;
};

// A puzzle's goal and record, which take the place of a game's figures.
struct PuzzlePanel {
  TextRows words{};  // each is wrapped
  TextRows advice{};
  TextRow verdict{};
  Figure figure{};
  std::vector<Figure> small{};
  std::vector<Target> targets{};  // the next piece's first
  int pieces = 0;                 // of the one in play and the previews, those that belong to it
  int places = 0;                 // for previews, as many as there were at first
  std::optional<Shape> held{};
};

// What a screen adds to the match itself.
struct Scene {
  TextRows legend{};  // keys, beside the well if there is room
  TextRows notes{};   // a hint, or a finesse fault
  TextRows notes_in_well{};
  BestComparison comparison{};
  std::array<TextRows, 2> in_well{};
  TextRows status{};                   // along one line, as far as they fit
  TextRows idle_status{};              // takes its place if there is none, and a row to spare
  std::array<std::string, 2> names{};  // if empty, as the setup has them
  std::optional<Piece> hint{};
  const PuzzlePanel* puzzle = nullptr;
  const Match* rival = nullptr;  // a replay that is being raced
  int count = 0;                 // of a count-in
  Ms after_end = 0;              // of the match, whose own clock has stopped
  bool moving = true;            // false when the clock stands or races, which no effect would suit
  bool captioned = true;         // with the countdown and the ending; false under a dialog
  bool hidden = false;           // no pieces on show, as in a pause
};

// Each of these returns the insides that it drew, for a piece to be moved in before the next frame.
std::vector<Inside> draw_scene(Canvas& canvas, const Theme& theme, const Match& match,
                               const Scene& scene);
Inside draw_inside(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Match& match,
                   int side, const Scene& scene);

}  // namespace blocks
