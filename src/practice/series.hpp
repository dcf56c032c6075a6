// A series supplies the drill screen with one puzzle after another, and records the results. There
// is a series for each drill, for the daily set, for saved mistakes, for the lesson and for a quiz.
#pragma once

#include <functional>
#include <memory>

#include "practice/drills.hpp"
#include "practice/progress.hpp"

namespace blocks {

class OpenerSeries;

class PuzzleSeries {
 public:
  // A Summary is the text that the drill screen shows about a series.
  struct Summary {
    std::string title;
    // The main statistic is drawn large.
    std::string main_label{};
    std::string main_value{};
    // Each of the other statistics is a label and a value.
    std::vector<std::array<std::string, 2>> other_stats{};
    // This is shown when the series ends. It is empty if there is nothing to say.
    std::string closing_message{};
  };

  PuzzleSeries() = default;
  virtual ~PuzzleSeries() = default;
  PuzzleSeries(const PuzzleSeries&) = delete;
  PuzzleSeries& operator=(const PuzzleSeries&) = delete;

  // Returns the next puzzle, or nothing if the series has ended.
  virtual std::optional<Puzzle> next() = 0;
  // Records the result of the player's first try at the current puzzle.
  virtual void record_first_try(bool /*solved*/) {}
  virtual Summary summary() const = 0;
  // Returns null unless this is the drill of one opener, which has commands of its own.
  virtual OpenerSeries* as_opener_series() { return nullptr; }
};
using PuzzleSeriesPtr = std::unique_ptr<PuzzleSeries>;

// Makes the summary of a drill without an end. `grade` is empty if the drill has only one.
PuzzleSeries::Summary streak_summary(std::string_view title, const Rules& rules,
                                     const DrillRecord& record, std::optional<int> grade);

// Returns the name of every drill, followed by "any-bag", "daily", "mistakes" and "lesson".
std::vector<std::string_view> drill_names();

// A SeriesContext holds what a series needs from the rest of the program.
struct SeriesContext {
  const PracticeProgress& progress;
  // Applies a change to `progress` at once, and saves it.
  std::function<void(const std::function<void(PracticeProgress&)>&)> change_progress;
  // Returns the player's finesse faults. It reads the history, so it is called only if needed.
  std::function<std::vector<DropPosition>()> weak_positions;
  std::uint64_t seed = 0;
  // Days are counted from 1970, in UTC.
  int today = 0;
  // Drills are played under these rules. The daily set and the lesson are the same for everyone.
  const Rules* rules = &drill_rules();
};

// `name` must be one of drill_names(), but not "any-bag", which opener_series.hpp makes.
PuzzleSeriesPtr make_series(std::string_view name, const SeriesContext& context);
PuzzleSeriesPtr make_quiz_series(Puzzle quiz);

}  // namespace blocks
