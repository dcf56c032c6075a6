// Names a player's habits, over one game or several. docs/habits.md gives the evidence that each
// habit needs, and how its cost is worked out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "coach/piece_summary.hpp"

namespace blocks {

// A Habit is something that a player does again and again, and that a good player does less.
struct Habit {
  // The name has a few words, and the reason is a sentence that gives the evidence.
  std::string name;
  std::string reason;
  // All the costs of a mode have one unit, as in "4.2 s", "12 attack" or "3400 points". Over
  // several games the cost is an average, as in "4.2 s a game".
  std::string cost{};
  // This is the total cost, in thousandths of the unit.
  std::int64_t loss = 0;
  // This is the name of the drill that trains the habit away.
  std::string drill;
  // This piece shows the habit well. The number has a meaning only if there was one game.
  int example_piece = 0;
  // A key habit lists where each of its pieces was dropped. The finesse drill deals these.
  std::vector<DropPosition> positions{};
  // Findings of this kind at those positions would only repeat the habit.
  std::optional<Finding::Kind> summed_up_kind{};

  bool sums_up(const Finding& finding) const;
};

// A HabitTally collects the pieces of games that have the same mode, rules and goal. It runs no
// search.
class HabitTally {
 public:
  // Pieces beyond this number are ignored, so that memory does not grow with a long game.
  static constexpr std::size_t kMaxPieces = 5000;
  static constexpr std::size_t kMaxHabits = 5;

  explicit HabitTally(Setup setup) : setup_(std::move(setup)) {}

  // Pieces are added in the order of play. A piece with the number 1 starts another game.
  void add(const PieceSummary& piece);
  int games() const { return games_; }

  // Returns the habits that have enough evidence, with the most costly first.
  std::vector<Habit> habits() const;

 private:
  Setup setup_;
  std::vector<PieceSummary> pieces_;
  int games_ = 0;
};

}  // namespace blocks
