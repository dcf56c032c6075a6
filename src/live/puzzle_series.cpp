#include "live/puzzle_series.hpp"

#include <utility>

#include "base/text.hpp"
#include "practice/drills.hpp"
#include "practice/judge.hpp"

namespace blocks {
namespace {

void note_try(PracticeKeeper& practice, std::string_view name, bool solved, int grades = 1) {
  practice.change([=](Practice& all) { all.drills[std::string(name)].note(solved, grades); });
}

void add_record(Course::Report& report, const DrillRecord& record) {
  if (report.label.empty()) {
    report.label = "STREAK";
    report.figure = std::to_string(record.streak);
  } else {
    report.small.push_back({"streak", std::to_string(record.streak)});
  }
  report.small.push_back({"best", std::to_string(record.best_streak)});
  if (record.tries > 0) report.small.push_back({"% solved", std::to_string(record.percent())});
}

class DrillCourse : public Course {
 public:
  DrillCourse(const Drill& drill, PracticeKeeper& practice, std::uint64_t seed,
              std::vector<Spot> weak_spots)
      : drill_(drill), practice_(practice), random_(seed), pupil_{0, std::move(weak_spots)} {}

  std::optional<Puzzle> next() override {
    pupil_.grade = practice_.get().record_of(drill_.name).grade(drill_.grades);
    Puzzle puzzle = drill_.deal(drill_, pupil_, random_);
    if (puzzle.goal == Puzzle::Goal::Finesse)
      spot_ = spot_of(*puzzle.rules, Judge(puzzle).finish().answer().front().placement.piece);
    return puzzle;
  }

  void tried(bool solved) override {
    note_try(practice_, drill_.name, solved, drill_.grades);
    if (spot_ && !solved) pupil_.weak_spots.push_back(*spot_);
  }

  Report report() const override {
    Report report{std::string(drill_.title)};
    if (drill_.grades > 1) report.small.push_back({"grade", std::to_string(pupil_.grade + 1)});
    add_record(report, practice_.get().record_of(drill_.name));
    return report;
  }

 private:
  const Drill& drill_;
  PracticeKeeper& practice_;
  Random random_;
  Pupil pupil_;
  std::optional<Spot> spot_;
};

// It goes on from where it was left. Once it is done it can be played again, for no record.
class DailyCourse : public Course {
 public:
  DailyCourse(PracticeKeeper& practice, int day)
      : practice_(practice),
        day_(day),
        number_(practice.get().daily_on(day).tried % kDailyPuzzles - 1) {}

  std::optional<Puzzle> next() override {
    if (number_ >= 0) tried(false);  // if it was skipped
    if (number_ + 1 == kDailyPuzzles) return std::nullopt;
    return daily_puzzle(day_, ++number_);
  }

  void tried(bool solved) override {
    if (practice_.get().daily_on(day_).tried != number_) return;
    practice_.change([day = day_, number = number_, solved](Practice& all) {
      all.daily = all.daily_on(day);
      if (all.daily.tried != number) return;
      ++all.daily.tried;
      all.daily.solved += solved ? 1 : 0;
      all.drills["daily"].note(solved, 1);
    });
  }

  Report report() const override {
    Report report{"Daily set", "PUZZLES LEFT", std::to_string(kDailyPuzzles - number_)};
    add_record(report, practice_.get().record_of("daily"));
    report.closing = std::to_string(practice_.get().daily_on(day_).solved) + " of " +
                     std::to_string(kDailyPuzzles) +
                     " at the first try. A new set comes at midnight, UTC.";
    return report;
  }

 private:
  PracticeKeeper& practice_;
  int day_;
  int number_;
};

class MistakesCourse : public Course {
 public:
  MistakesCourse(PracticeKeeper& practice, int day)
      : practice_(practice), day_(day), due_(reversed(practice.get().due_on(day))) {}

  std::optional<Puzzle> next() override {
    return posed_ == due_.size() ? std::nullopt : std::optional(puzzle_of(due_[posed_++]));
  }

  void tried(bool solved) override {
    practice_.change([mistake = due_[posed_ - 1], solved, day = day_](Practice& all) {
      all.note(mistake, solved, day);
      all.drills["mistakes"].note(solved, 1);
    });
  }

  Report report() const override {
    Report report{"Your mistakes", "PUZZLES LEFT", std::to_string(due_.size() + 1 - posed_)};
    add_record(report, practice_.get().record_of("mistakes"));
    report.closing =
        !due_.empty()
            ? "That is all for now. Each comes back until you have solved it five times running."
        : practice_.get().mistakes.empty()
            ? "When the coach finds a costly move in one of your games, it comes back here."
            : "None is due today.";
    return report;
  }

 private:
  PracticeKeeper& practice_;
  int day_;
  std::vector<Mistake> due_;
  std::size_t posed_ = 0;
};

class LessonCourse : public Course {
 public:
  std::optional<Puzzle> next() override {
    return taken_ == lesson_steps() ? std::nullopt : std::optional(lesson_step(taken_++));
  }
  Report report() const override {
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

class QuizCourse : public Course {
 public:
  explicit QuizCourse(Puzzle quiz) : quiz_(std::move(quiz)) {}
  std::optional<Puzzle> next() override { return std::exchange(quiz_, std::nullopt); }
  Report report() const override { return {"Quiz"}; }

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

CoursePtr drill_course(const Drill& drill, PracticeKeeper& practice, std::uint64_t seed,
                       std::vector<Spot> weak_spots) {
  return std::make_unique<DrillCourse>(drill, practice, seed, std::move(weak_spots));
}
CoursePtr daily_course(PracticeKeeper& practice, int day) {
  return std::make_unique<DailyCourse>(practice, day);
}
CoursePtr mistakes_course(PracticeKeeper& practice, int day) {
  return std::make_unique<MistakesCourse>(practice, day);
}
CoursePtr lesson_course() { return std::make_unique<LessonCourse>(); }
CoursePtr quiz_course(Puzzle quiz) { return std::make_unique<QuizCourse>(std::move(quiz)); }

}  // namespace blocks
