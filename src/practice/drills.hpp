// The drills, the daily set and the lesson. A drill deals any number of puzzles of one kind, and
// the same seed deals the same puzzles on every machine.
#pragma once

#include "coach/habits.hpp"
#include "practice/puzzle.hpp"

namespace blocks {

struct DealOptions {
  // The grade is the level of difficulty, counted from 0.
  int grade = 0;
  // The player makes finesse faults at these positions. The more often a position is listed, the
  // more often the finesse drill deals it.
  std::vector<DropPosition> weak_positions{};
};

struct Drill {
  // The command line and the progress file use the name, and menus show the title.
  std::string_view name;
  std::string_view title;
  std::string_view description;
  int grade_count = 1;
  Puzzle (*deal)(const Drill& drill, const DealOptions& options, Random& random) = nullptr;

  // The drawings use the notation of --board. An opener has a drawing for each stage, separated by
  // spaces. A drawing shows the stage before its lines clear, with '#' for the cells that earlier
  // stages left, and '|' separates a stage's variants. Other drills have only the menu's picture.
  std::string_view drawings;

  // If this is true, the drill deals the player's own finesse faults more often.
  bool uses_weak_positions = false;

  // Returns the first drawing, which the practice menu shows.
  std::string_view picture() const { return drawings.substr(0, drawings.find_first_of(" |")); }
};

// Returns the rule set that all dealt puzzles use.
const Rules& drill_rules();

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
