// The player's practice records, and the text of the file that stores them (see docs/formats.md).
// Days are counted from 1970, in UTC.
#pragma once

#include <map>

#include "practice/mistake.hpp"

namespace blocks {

// A DrillRecord counts only the player's first try at each puzzle.
struct DrillRecord {
  static constexpr int kPointsPerGrade = 3;

  int tries = 0;
  int solved = 0;
  int streak = 0;
  int best_streak = 0;
  // Solving a puzzle earns a point, and missing a puzzle loses a point.
  int points = 0;

  void add_try(bool success, int grade_count);
  int success_percent() const {
    return static_cast<int>(std::int64_t{100} * solved / std::max(tries, 1));
  }
  // Returns the grade that the points have earned, counted from 0.
  int grade(int grade_count) const { return std::min(points / kPointsPerGrade, grade_count - 1); }
};

// A SavedMistake is a mistake and its schedule for spaced repetition.
struct SavedMistake {
  Mistake mistake;
  // The player has solved the mistake's puzzle this many times in a row.
  int streak = 0;
  int due_day = 0;
};

// A DailyRecord says how far the player has got through a day's set of puzzles.
struct DailyRecord {
  int day = 0;
  int tried = 0;
  int solved = 0;
};

struct PracticeProgress {
  static constexpr std::size_t kMaxFileBytes = 1 << 20;
  static constexpr std::size_t kMaxMistakes = 100;

  // The records are looked up by the drill's name.
  std::map<std::string, DrillRecord, std::less<>> drills;
  // The oldest mistake is first.
  std::vector<SavedMistake> mistakes;
  DailyRecord daily;
  // Lines of the file that are damaged, or that a later release wrote, are written back unchanged.
  std::string unreadable_lines;

  // These two return an empty record if the player has not tried that drill or that day's set.
  DrillRecord drill_record(std::string_view drill_name) const;
  DailyRecord daily_record(int day) const { return daily.day == day ? daily : DailyRecord{day}; }

  std::vector<Mistake> due_mistakes(int day) const;

  // Saves a mistake, which is due at once.
  void add_mistake(const Mistake& mistake, int today);
  // After a success the mistake is due later, or is dropped. After a miss it is due at once.
  void reschedule_mistake(const Mistake& mistake, bool success, int today);

  // Throws TooNew if the text is from a later release.
  static PracticeProgress parse(std::string_view text);
  std::string format() const;
};

}  // namespace blocks
