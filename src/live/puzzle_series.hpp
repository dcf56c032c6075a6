// One puzzle after another, and the record of how they went: a drill, the daily set, a player's
// mistakes, the lesson or a quiz.
#pragma once

#include <memory>

#include "practice/drills.hpp"
#include "store/practice.hpp"

namespace blocks {

class PuzzleSeries {
 public:
  PuzzleSeries() = default;
  virtual ~PuzzleSeries() = default;
  PuzzleSeries(const PuzzleSeries&) = delete;
  PuzzleSeries& operator=(const PuzzleSeries&) = delete;

  virtual std::optional<Puzzle> next() = 0;  // nothing at its end
  virtual void tried(bool /*solved*/) {}     // the first try at the latest puzzle is over

  struct Summary {
    std::string title;
    std::string label{};  // of its one large figure
    std::string figure{};
    std::vector<std::array<std::string, 2>> small{};  // labels and figures
    std::string closing{};                            // to say at its end
  };
  virtual Summary report() const = 0;
};
using PuzzleSeriesPtr = std::unique_ptr<PuzzleSeries>;

std::vector<std::string_view> drill_names();  // every drill, and "daily", "mistakes" and "lesson"

PuzzleSeriesPtr drill_course(const Drill& drill, PracticeKeeper& practice, std::uint64_t seed,
                             std::vector<DropPosition> weak_positions);
PuzzleSeriesPtr daily_course(PracticeKeeper& practice, int day);
PuzzleSeriesPtr mistakes_course(PracticeKeeper& practice, int day);
PuzzleSeriesPtr lesson_course();
PuzzleSeriesPtr quiz_course(Puzzle quiz);

}  // namespace blocks
