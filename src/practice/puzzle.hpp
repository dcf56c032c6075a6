// A puzzle is a position with a goal. This file also holds the state of an attempt at a puzzle.
#pragma once

#include <string>

#include "practice/route.hpp"
#include "search/moves.hpp"
#include "search/position.hpp"

namespace blocks {

constexpr int kMaxTSpinLines = 3;

// A plan shows where pieces must be placed. Each cell that is still to be filled has the colour of
// the piece that belongs there, and every other cell is empty.
using Plan = Board;

struct Puzzle {
  enum class Goal {
    // The player must place the pieces as one of `plans` shows.
    Build,
    // The player must follow a plan without a finesse fault.
    Finesse,
    // The player must empty the board.
    PerfectClear,
    // The player must clear `goal_lines` lines with a spin of `spin_shape`.
    Spin,
    // The player must clear a line with every piece.
    Combo,
    // The player must clear the bottom `goal_lines` rows, in which no hole is right under another.
    Dig,
    // The player must clear the bottom four rows at once, and no line before that.
    Quad,
    // The player must make a move that the coach accepts.
    FixMistake,
    // The player must follow one of `routes`.
    Opener,
  };

  // Help says how much of the answer is shown without the player asking for it.
  enum class Help {
    // The target cells and the keys are shown.
    Full,
    // Only the target cells are shown.
    Targets,
    // The target cells are shown until the first piece of each stage is placed.
    FirstLook,
    None,
  };

  Goal goal = Goal::PerfectClear;
  const Rules* rules = nullptr;
  // Only the queue and the held piece of this position may be played, and no random pieces follow.
  StartPosition start{};
  // The instructions tell the player the goal.
  std::string instructions{};
  int max_pieces = 0;
  int goal_lines = 0;
  Shape spin_shape = Shape::T;
  std::vector<Plan> plans{};
  // The answer follows the first route, unless the player leaves it.
  std::vector<Route> routes{};
  Help help = Help::None;
  // The keys for these actions are pointed out to the player.
  Keys taught_actions{};
  // The any-bag drill lists here the titles of the openers that fit its bag, which may be none.
  std::optional<std::vector<std::string>> fitting_openers{};
};

enum class Verdict { InProgress, Solved, Missed };

// A PuzzleState is the board and the remaining pieces at some point in an attempt at a puzzle.
struct PuzzleState {
  explicit PuzzleState(const Puzzle& puzzle);

  // Places a piece. This does not search, so InProgress does not prove that the goal can still be
  // reached. The verdict means nothing for Goal::FixMistake, which only the Judge can decide.
  Verdict play(const Puzzle& puzzle, const Placement& placement);
  void hold();
  bool can_hold(const Puzzle& puzzle) const;
  // Returns the state as a position to search from. At least one piece must be left.
  Position position(const Puzzle& puzzle) const;

  Grid grid;
  PieceQueue piece_queue;
  // Every placement so far has matched these plans.
  std::vector<Plan> plans;
  // Every placement so far has followed the puzzle's routes with these indexes.
  std::vector<int> routes;
  RouteProgress route_progress;
  int pieces_placed = 0;
  int rows_to_dig = 0;
  bool hold_used = false;
};

// Returns true if a placement counts as a spin in a puzzle. A T must make a full T-spin, and any
// other piece must be immobile, which means that it cannot move left, right or up.
bool counts_as_spin(const Rules& rules, const Grid& grid, const Placement& placement);

}  // namespace blocks
