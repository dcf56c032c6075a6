#include "practice/series.hpp"

#include <utility>

#include "base/text.hpp"
#include "practice/drills.hpp"
#include "practice/judge.hpp"

namespace blocks {
namespace {

void note_try(const SeriesContext& context, std::string_view name, bool solved, int grades = 1) {
  context.change_progress(
      [=](PracticeProgress& all) { all.drills[std::string(name)].note(solved, grades); });
}

void add_record(PuzzleSeries::Summary& report, const DrillRecord& record) {
  if (report.label.empty()) {
    report.label = "STREAK";
    report.figure = std::to_string(record.streak);
  } else {
    report.small.push_back({"streak", std::to_string(record.streak)});
  }
  report.small.push_back({"best", std::to_string(record.best_streak)});
  if (record.tries > 0) report.small.push_back({"% solved", std::to_string(record.percent())});
}

class DrillCourse : public PuzzleSeries {
 public:
  DrillCourse(const Drill& drill, const SeriesContext& context, std::uint64_t seed,
              std::vector<DropPosition> weak_positions)
      : drill_(drill), context_(context), random_(seed), options_{0, std::move(weak_positions)} {}

  std::optional<Puzzle> next() override {
    options_.grade = context_.progress.record_of(drill_.name).grade(drill_.grades);
    Puzzle puzzle = drill_.deal(drill_, options_, random_);
    if (puzzle.goal == Puzzle::Goal::Finesse)
      spot_ =
          drop_position_of(*puzzle.rules, Judge(puzzle).finish().answer().front().placement.piece);
    return puzzle;
  }

  void tried(bool solved) override {
    note_try(context_, drill_.name, solved, drill_.grades);
    if (spot_ && !solved) options_.weak_positions.push_back(*spot_);
  }

  Summary summary() const override {
    Summary report{std::string(drill_.title)};
    if (drill_.grades > 1) report.small.push_back({"grade", std::to_string(options_.grade + 1)});
    add_record(report, context_.progress.record_of(drill_.name));
    return report;
  }

 private:
  const Drill& drill_;
  SeriesContext context_;
  Random random_;
  DealOptions options_;
  std::optional<DropPosition> spot_;
};

// It goes on from where it was left. Once it is done it can be played again, for no record.
class DailyCourse : public PuzzleSeries {
 public:
  DailyCourse(const SeriesContext& context, int day)
      : context_(context),
        day_(day),
        number_(context.progress.daily_on(day).tried % kDailyPuzzles - 1) {}

  std::optional<Puzzle> next() override {
    if (number_ >= 0) tried(false);  // if it was skipped
    if (number_ + 1 == kDailyPuzzles) return std::nullopt;
    return daily_puzzle(day_, ++number_);
  }

  void tried(bool solved) override {
    if (context_.progress.daily_on(day_).tried != number_) return;
    context_.change_progress([day = day_, number = number_, solved](PracticeProgress& all) {
      all.daily = all.daily_on(day);
      if (all.daily.tried != number) return;
      ++all.daily.tried;
      all.daily.solved += solved ? 1 : 0;
      all.drills["daily"].note(solved, 1);
    });
  }

  Summary summary() const override {
    Summary report{"Daily set", "PUZZLES LEFT", std::to_string(kDailyPuzzles - number_)};
    add_record(report, context_.progress.record_of("daily"));
    report.closing = std::to_string(context_.progress.daily_on(day_).solved) + " of " +
                     std::to_string(kDailyPuzzles) +
                     " at the first try. A new set comes at midnight, UTC.";
    return report;
  }

 private:
  SeriesContext context_;
  int day_;
  int number_;
};

class MistakesCourse : public PuzzleSeries {
 public:
  MistakesCourse(const SeriesContext& context, int day)
      : context_(context), day_(day), due_(reversed(context.progress.due_on(day))) {}

  std::optional<Puzzle> next() override {
    return posed_ == due_.size() ? std::nullopt : std::optional(puzzle_of(due_[posed_++]));
  }

  void tried(bool solved) override {
    context_.change_progress(
        [mistake = due_[posed_ - 1], solved, day = day_](PracticeProgress& all) {
          all.note(mistake, solved, day);
          all.drills["mistakes"].note(solved, 1);
        });
  }

  Summary summary() const override {
    Summary report{"Your mistakes", "PUZZLES LEFT", std::to_string(due_.size() + 1 - posed_)};
    add_record(report, context_.progress.record_of("mistakes"));
    report.closing =
        !due_.empty()
            ? "That is all for now. Each comes back until you have solved it five times running."
        : context_.progress.mistakes.empty()
            ? "When the coach finds a costly move in one of your games, it comes back here."
            : "None is due today.";
    return report;
  }

 private:
  SeriesContext context_;
  int day_;
  std::vector<Mistake> due_;
  std::size_t posed_ = 0;
};

class LessonCourse : public PuzzleSeries {
 public:
  std::optional<Puzzle> next() override {
    return taken_ == lesson_steps() ? std::nullopt : std::optional(lesson_step(taken_++));
  }
  Summary summary() const override {
    return {.title = "First lesson",
            .label = "STEPS LEFT",
            .figure = std::to_string(lesson_steps() + 1 - taken_),
            .closing =
                "That is all there is to it. In a game the pieces fall by themselves, and it ends "
                "if they reach the top."};
  }

 private:
  int taken_ = 0;
};

class QuizCourse : public PuzzleSeries {
 public:
  explicit QuizCourse(Puzzle quiz) : quiz_(std::move(quiz)) {}
  std::optional<Puzzle> next() override { return std::exchange(quiz_, std::nullopt); }
  Summary summary() const override { return {"Quiz"}; }

 private:
  std::optional<Puzzle> quiz_;
};

}  // namespace

std::vector<std::string_view> drill_names() {
  Words names = names_of(openers());
  for (const Drill& drill : puzzle_drills()) names.push_back(drill.name);
  names.insert(names.end(), {"daily", "mistakes", "lesson"});
  return names;
}

PuzzleSeriesPtr make_series(std::string_view name, const SeriesContext& context) {
  if (name == "lesson") return std::make_unique<LessonCourse>();
  if (name == "daily") return std::make_unique<DailyCourse>(context, context.today);
  if (name == "mistakes") return std::make_unique<MistakesCourse>(context, context.today);
  const Drill& drill = *find_drill(name);
  std::vector<DropPosition> weak_positions;
  if (drill.uses_weak_positions) weak_positions = context.weak_positions();
  return std::make_unique<DrillCourse>(drill, context, context.seed, std::move(weak_positions));
}

PuzzleSeriesPtr make_quiz_series(Puzzle quiz) {
  return std::make_unique<QuizCourse>(std::move(quiz));
}

}  // namespace blocks
