// A position with a goal, and what each placement does towards it.
#pragma once

#include <string>

#include "search/moves.hpp"
#include "search/position.hpp"

namespace blocks {

// A board on which each cell that is still to be filled has its piece's colour.
using Plan = Board;

struct Puzzle {
  enum class Goal {
    Build,       // one of the plans
    Finesse,     // the same, with no more keys than it needs
    Perfect,     // clear everything
    Spin,        // `shape` into a place where it clears `rows`
    Combo,       // a clear with every piece
    Dig,         // the lowest `rows`, in which no hole lies under another
    FixMistake,  // a move as good as the coach's
  };
  // How much of the answer is on show from the start.
  enum class Help { Full, Targets, FirstLook, None };

  Goal goal = Goal::Perfect;
  const Rules* rules = nullptr;
  StartPosition start{};  // the pieces after its queue are no part of the puzzle
  std::string task{};     // the goal, in a sentence
  int pieces = 0;         // that may be played
  int rows = 0;
  Shape shape = Shape::T;
  std::vector<Plan> plans{};
  bool spins_only = false;    // a plan's rows have to be cleared by spins
  std::vector<int> stages{};  // counts of pieces at which a plan is shown further
  Help help = Help::None;
  Keys teaches{};  // the keys to point out
};

enum class Verdict { Open, Solved, Missed };

// How far an attempt has come.
struct PuzzleState {
  explicit PuzzleState(const Puzzle& puzzle);

  // Open says only that nothing has plainly gone wrong. Mend is not judged here.
  Verdict play(const Puzzle& puzzle, const Placement& placement);
  void hold();
  bool may_hold(const Puzzle& puzzle) const;
  Position position(const Puzzle& puzzle) const;  // there has to be a piece left

  Grid grid;
  PieceQueue piece_queue;
  std::vector<Plan> plans;  // that it still follows
  int placed = 0;
  int rows = 0;  // left to dig
  bool hold_used = false;
};

// A T by the rules' own test. Any other piece has spun if it cannot move left, right or up.
bool has_spun(const Rules& rules, const Grid& grid, const Placement& placement);

}  // namespace blocks
