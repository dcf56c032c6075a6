// How a player's practice stands, and its file; see docs/formats.md. Days count from 1970, by UTC.
#pragma once

#include <functional>
#include <map>

#include "practice/imported_puzzles.hpp"

namespace blocks {

// Only the first try at each puzzle counts.
struct DrillRecord {
  static constexpr int kSolvesToAGrade = 3;

  int tries = 0;
  int solved = 0;
  int streak = 0;
  int best_streak = 0;
  int skill = 0;  // up one for each that is solved, and down one for each that is not

  void note(bool success, int grades);
  int percent() const { return static_cast<int>(std::int64_t{100} * solved / std::max(tries, 1)); }
  int grade(int grades) const { return std::min(skill / kSolvesToAGrade, grades - 1); }
};

struct KeptMistake {
  Mistake mistake;
  int solved = 0;  // times in a row
  int due = 0;     // the day
};

struct DailyRecord {
  int day = 0;
  int tried = 0;
  int solved = 0;
};

struct PracticeProgress {
  static constexpr std::size_t kMaxFileBytes = 1 << 20;
  static constexpr std::size_t kMaxMistakes = 100;

  std::map<std::string, DrillRecord, std::less<>> drills;
  std::vector<KeptMistake> mistakes;  // the oldest first
  DailyRecord daily;
  std::string unread;  // lines that are damaged, or for a later release

  DrillRecord record_of(std::string_view drill) const;
  DailyRecord daily_on(int day) const { return daily.day == day ? daily : DailyRecord{day}; }
  std::vector<Mistake> due_on(int day) const;

  void add(const Mistake& mistake, int today);
  void note(const Mistake& mistake, bool success, int today);  // it comes back later, or at once

  static PracticeProgress parse(std::string_view text);  // an Error if it is from a later release
  std::string format() const;
};

}  // namespace blocks
