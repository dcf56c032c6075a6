// The table of drills, and how each deals a puzzle. The same seed deals the same one anywhere.
#pragma once

#include "coach/habits.hpp"
#include "practice/puzzle.hpp"

namespace blocks {

struct DealOptions {
  int grade = 0;  // from 0
  std::vector<DropPosition>
      weak_positions{};  // in finesse; the more often one is listed, the more it is dealt
};

struct Drill {
  std::string_view name;
  std::string_view title;
  std::string_view about;
  int grades = 1;
  Puzzle (*deal)(const Drill& drill, const DealOptions& options, Random& random) = nullptr;

  // Boards as for --board. An opener has one for each step, parted by spaces and drawn before its
  // rows clear, with '#' for what the step before left; '|' parts a step's other forms. Any other
  // drill has only a picture for the menu.
  std::string_view drawings;

  // True if the drill deals the player's own finesse faults more often.
  bool uses_weak_positions = false;

  std::string_view picture() const { return drawings.substr(0, drawings.find_first_of(" |")); }
};

std::span<const Drill> openers();
std::span<const Drill> puzzle_drills();
const Drill* find_drill(std::string_view name);  // in either; null if there is none

constexpr int kDailyPuzzles = 5;
Puzzle daily_puzzle(int day, int number);  // of days since 1970, and from 0

// A first lesson, for someone who has never played: a few one-move puzzles, each about one key.

int lesson_steps();
Puzzle lesson_step(int number);  // from 0

}  // namespace blocks
