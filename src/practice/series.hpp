// One puzzle after another, and the record of how they went: a drill, the daily set, a player's
// mistakes, the lesson or a quiz.
#pragma once

#include <functional>
#include <memory>

#include "practice/drills.hpp"
#include "practice/progress.hpp"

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
  virtual Summary summary() const = 0;
};
using PuzzleSeriesPtr = std::unique_ptr<PuzzleSeries>;

std::vector<std::string_view> drill_names();  // every drill, and "daily", "mistakes" and "lesson"

// What a series needs from the world outside this folder.
struct SeriesContext {
  const PracticeProgress& progress;
  // Applies a change to `progress` at once, and saves it.
  std::function<void(const std::function<void(PracticeProgress&)>&)> change_progress;
  // Returns the player's finesse faults. It reads the history, so it is called only if needed.
  std::function<std::vector<DropPosition>()> weak_positions;
  std::uint64_t seed = 0;
  // The number of days since 1970, by UTC.
  int today = 0;
};

// `name` is one of drill_names().
PuzzleSeriesPtr make_series(std::string_view name, const SeriesContext& context);
PuzzleSeriesPtr make_quiz_series(Puzzle quiz);

}  // namespace blocks
