#include "practice/series.hpp"

#include <utility>

#include "base/text.hpp"
#include "practice/judge.hpp"
#include "practice/opener_series.hpp"

namespace blocks {
namespace {

// These names are used on the command line, and the first two also in the progress file.
constexpr const char* kDailyName = "daily";
constexpr const char* kMistakesName = "mistakes";
constexpr const char* kLessonName = "lesson";

void add_best_streak_and_rate(PuzzleSeries::Summary& summary, const DrillRecord& record) {
  summary.other_stats.push_back({"best", std::to_string(record.best_streak)});
  if (record.tries > 0)
    summary.other_stats.push_back({"% solved", std::to_string(record.success_percent())});
}

// Makes the summary of a series that has a fixed number of puzzles and a record.
PuzzleSeries::Summary puzzles_left_summary(std::string title, int puzzles_left,
                                           const DrillRecord& record) {
  PuzzleSeries::Summary summary{.title = std::move(title),
                                .main_label = "PUZZLES LEFT",
                                .main_value = std::to_string(puzzles_left)};
  summary.other_stats.push_back({"streak", std::to_string(record.streak)});
  add_best_streak_and_rate(summary, record);
  return summary;
}

// Deals a drill's puzzles without end, at the grade that the player has reached.
class DrillSeries : public PuzzleSeries {
 public:
  DrillSeries(const Drill& drill, SeriesContext context)
      : drill_(drill), context_(std::move(context)), random_(context_.seed) {
    options_.rules = context_.rules;
    if (drill.uses_weak_positions) options_.weak_positions = context_.weak_positions();
  }

  std::optional<Puzzle> next() override {
    options_.grade = context_.progress.drill_record(drill_.name).grade(drill_.grade_count);
    Puzzle puzzle = deal_puzzle(drill_, options_, random_);
    if (puzzle.goal == Puzzle::Goal::Finesse) {
      const Piece target = Judge(puzzle).finish().answer().front().placement.piece;
      finesse_target_ = drop_position_of(*puzzle.rules, target);
    }
    return puzzle;
  }

  void record_first_try(bool solved) override {
    context_.change_progress([&drill = drill_, solved](PracticeProgress& progress) {
      progress.drills[std::string(drill.name)].add_try(solved, drill.grade_count);
    });
    // A finesse target that the player missed is dealt more often from now on.
    if (finesse_target_ && !solved) options_.weak_positions.push_back(*finesse_target_);
  }

  Summary summary() const override {
    return streak_summary(drill_.title, *options_.rules,
                          context_.progress.drill_record(drill_.name),
                          drill_.grade_count > 1 ? std::optional(options_.grade) : std::nullopt);
  }

 private:
  const Drill& drill_;
  SeriesContext context_;
  Random random_;
  DealOptions options_;
  std::optional<DropPosition> finesse_target_;
};

// Plays today's set, starting at the first puzzle that the player has not tried. A finished set can
// be played again, but those results are not recorded.
class DailySeries : public PuzzleSeries {
 public:
  explicit DailySeries(SeriesContext context)
      : context_(std::move(context)), index_(todays_record().tried % kDailyPuzzles - 1) {}

  std::optional<Puzzle> next() override {
    // A skipped puzzle counts as a miss. The call does nothing if the puzzle already has a result.
    if (index_ >= 0) record_first_try(false);
    if (index_ + 1 == kDailyPuzzles) return std::nullopt;
    ++index_;
    return daily_puzzle(context_.today, index_);
  }

  void record_first_try(bool solved) override {
    if (todays_record().tried != index_) return;
    context_.change_progress(
        [today = context_.today, index = index_, solved](PracticeProgress& progress) {
          progress.daily = progress.daily_record(today);
          // Another running copy of the game may have recorded this puzzle already.
          if (progress.daily.tried != index) return;
          ++progress.daily.tried;
          if (solved) ++progress.daily.solved;
          progress.drills[kDailyName].add_try(solved, /*grade_count=*/1);
        });
  }

  Summary summary() const override {
    Summary result = puzzles_left_summary("Daily set", kDailyPuzzles - index_,
                                          context_.progress.drill_record(kDailyName));
    result.closing_message = std::to_string(todays_record().solved) + " of " +
                             std::to_string(kDailyPuzzles) +
                             " solved on the first try. The next set comes at midnight UTC.";
    return result;
  }

 private:
  DailyRecord todays_record() const { return context_.progress.daily_record(context_.today); }

  SeriesContext context_;
  // Until next() is called, this is one less than the index of the first puzzle to play.
  int index_;
};

// Plays the saved mistakes that are due today, with the newest first.
class MistakesSeries : public PuzzleSeries {
 public:
  explicit MistakesSeries(SeriesContext context)
      : context_(std::move(context)),
        due_(reversed(context_.progress.due_mistakes(context_.today))) {}

  std::optional<Puzzle> next() override {
    if (index_ + 1 == std::ssize(due_)) return std::nullopt;
    ++index_;
    return mistake_puzzle(due_[index_]);
  }

  void record_first_try(bool solved) override {
    context_.change_progress(
        [mistake = due_[index_], solved, today = context_.today](PracticeProgress& progress) {
          progress.reschedule_mistake(mistake, solved, today);
          progress.drills[kMistakesName].add_try(solved, /*grade_count=*/1);
        });
  }

  Summary summary() const override {
    Summary result = puzzles_left_summary("Your mistakes", static_cast<int>(due_.size()) - index_,
                                          context_.progress.drill_record(kMistakesName));
    result.closing_message = closing_text();
    return result;
  }

 private:
  std::string closing_text() const {
    if (!due_.empty())
      return "That is all for now. Each mistake comes back until you solve it five times in a row.";
    if (context_.progress.mistakes.empty())
      return "No mistakes yet. Those that the coach finds in your games will appear here.";
    return "No mistakes are due today.";
  }

  SeriesContext context_;
  std::vector<Mistake> due_;
  // The index is -1 until next() is called.
  int index_ = -1;
};

// Plays the steps of the lesson in order, and records nothing.
class LessonSeries : public PuzzleSeries {
 public:
  std::optional<Puzzle> next() override {
    if (index_ + 1 == lesson_step_count()) return std::nullopt;
    ++index_;
    return lesson_step(index_);
  }

  Summary summary() const override {
    return {.title = "First lesson",
            .main_label = "STEPS LEFT",
            .main_value = std::to_string(lesson_step_count() - index_),
            .closing_message =
                "You are ready to play. In a real game the pieces fall by themselves, and you lose "
                "if the stack reaches the top."};
  }

 private:
  // The index is -1 until next() is called.
  int index_ = -1;
};

// Plays a single puzzle, and records nothing.
class QuizSeries : public PuzzleSeries {
 public:
  explicit QuizSeries(Puzzle quiz) : quiz_(std::move(quiz)) {}
  std::optional<Puzzle> next() override { return std::exchange(quiz_, std::nullopt); }
  Summary summary() const override { return {.title = "Quiz"}; }

 private:
  std::optional<Puzzle> quiz_;
};

}  // namespace

PuzzleSeries::Summary streak_summary(std::string_view title, const Rules& rules,
                                     const DrillRecord& record, std::optional<int> grade) {
  PuzzleSeries::Summary summary{.title = std::string(title),
                                .main_label = "STREAK",
                                .main_value = std::to_string(record.streak)};
  if (&rules != &drill_rules()) summary.title += " · " + std::string(rules.name);
  if (grade) summary.other_stats.push_back({"difficulty", std::to_string(*grade + 1)});
  add_best_streak_and_rate(summary, record);
  return summary;
}

std::vector<std::string_view> drill_names() {
  Words names = names_of(openers());
  for (const Drill& drill : puzzle_drills()) names.push_back(drill.name);
  names.insert(names.end(), {kAnyBagName, kDailyName, kMistakesName, kLessonName});
  return names;
}

PuzzleSeriesPtr make_series(std::string_view name, const SeriesContext& context) {
  if (name == kDailyName) return std::make_unique<DailySeries>(context);
  if (name == kMistakesName) return std::make_unique<MistakesSeries>(context);
  if (name == kLessonName) return std::make_unique<LessonSeries>();
  if (const Drill* opener = find_row(openers(), name))
    return std::make_unique<OpenerSeries>(opener_of(*opener), context);
  return std::make_unique<DrillSeries>(*find_drill(name), context);
}

PuzzleSeriesPtr make_quiz_series(Puzzle quiz) {
  return std::make_unique<QuizSeries>(std::move(quiz));
}

}  // namespace blocks
