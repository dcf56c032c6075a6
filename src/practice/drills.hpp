// The drills, the daily set and the lesson. A drill deals any number of puzzles of one kind, and
// the same seed deals the same puzzles on every machine.
#pragma once

#include "coach/drop_position.hpp"
#include "practice/puzzle.hpp"

namespace blocks {

// Returns the rule set for which puzzles are generated.
const Rules& drill_rules();

struct DealOptions {
  // The grade is the level of difficulty, counted from 0.
  int grade = 0;
  // The player makes finesse faults at these positions. The more often a position is listed, the
  // more often the finesse drill deals it.
  std::vector<DropPosition> weak_positions{};
  const Rules* rules = &drill_rules();
};

struct Drill {
  // The command line and the progress file use the name, and menus show the title.
  std::string_view name;
  std::string_view title;
  std::string_view description;
  int grade_count = 1;
  Puzzle (*deal)(const Drill& drill, const DealOptions& options, Random& random) = nullptr;

  // The drawings use the notation of --board. An opener has one for each of its pages, separated
  // by spaces, and page_tree.hpp says how they are read. Other drills have only the menu's picture.
  std::string_view drawings;

  // If this is true, the drill deals the player's own finesse faults more often.
  bool uses_weak_positions = false;
  // If this names a rule set, the drill is always played under it.
  std::string_view fixed_rules{};

  // Returns the first drawing, which the practice menu shows.
  std::string_view picture() const { return drawings.substr(0, drawings.find(' ')); }
};

// Returns the rule set in which a player who has chosen `chosen` practises. That is league for
// league, and drill_rules() for every other rule set.
const Rules& practice_rules(const Rules& chosen);

// Deals a puzzle that is played under `options.rules`, and can be solved with those kicks.
Puzzle deal_puzzle(const Drill& drill, const DealOptions& options, Random& random);

std::span<const Drill> openers();
// Returns the drills that are not openers.
std::span<const Drill> puzzle_drills();
// Looks in both lists, and returns null if no drill has the name.
const Drill* find_drill(std::string_view name);

constexpr int kDailyPuzzles = 5;
// Returns a puzzle of the daily set. `day` counts from 1970, and `index` counts from 0.
Puzzle daily_puzzle(int day, int index);

// The lesson teaches the keys to someone who has never played. Each step is a very short puzzle.
int lesson_step_count();
Puzzle lesson_step(int index);

}  // namespace blocks
