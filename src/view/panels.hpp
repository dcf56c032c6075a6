// Everything on the play screen that is outside the wells: the walls and their meters, hold, next,
// the figures, the callouts, the keys and the status line.
#pragma once

#include "view/effects.hpp"
#include "view/opponents.hpp"
#include "view/piece_counts.hpp"
#include "view/scene.hpp"
#include "view/well.hpp"

namespace blocks {

// The left wall shows the garbage that is coming, and the right wall shows progress to the goal.
struct Meters {
  int incoming_rows = 0;
  // These are the incoming rows whose delay is over, so that the next lock raises them.
  int ready_rows = 0;
  // In the rise mode, this much of the wait for the next row has passed.
  int rise_percent = 0;
  int done_percent = 0;
  // Versus has no goal, so there the right wall shows the rows that a surge would send.
  int surge_rows = 0;
  // Both walls end in an arrow while the stack goes on above the board.
  bool has_hidden_rows = false;

  bool operator==(const Meters&) const = default;
};

struct WellWalls {
  Rect area;
  Style style;
  // The caption is written on the floor.
  std::string caption{};
  Meters meters;

  bool operator==(const WellWalls&) const = default;
};

// What is drawn around one player's well.
struct SidePanels {
  WellWalls walls;
  // The hold and the previews are empty while the pieces are hidden.
  std::optional<Shape> held{};
  std::vector<Shape> previews{};
  bool can_hold = false;
  // The previews have the colours of this level.
  int level = 0;
  std::int64_t score = 0;
  Figure main_figure;
  GoalFigure goal_figure;
  std::vector<Figure> minor_figures;
  std::vector<Figure> temporary_figures;
  std::optional<PieceCounts> piece_counts;
  std::vector<Callout> callouts;
  Sparks sparks;
  std::optional<AttackInFlight> attack;

  bool operator==(const SidePanels&) const = default;
};

// Everything that draw_surroundings() shows comes from here, so MatchView can skip the redraw when
// this value has not changed.
struct Surroundings {
  const Rules* rules = nullptr;
  Layout layout;
  Scene scene{};
  std::vector<SidePanels> sides{};
  // In a match of more than two, only the first side has panels, and the others have cards.
  std::vector<OpponentCard> opponents{};
  std::string versus_clock{};
  // A replay that is being raced has walls, but no panels.
  std::optional<WellWalls> race_opponent{};
  // These words take the status line's place when the well is too small to hold them.
  TextRows captions{};

  bool operator==(const Surroundings&) const = default;
};

bool has_room_for_tip(const Layout& layout);

void draw_surroundings(Canvas& canvas, const Theme& theme, const Surroundings& surroundings);

}  // namespace blocks
