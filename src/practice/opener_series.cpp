#include "practice/opener_series.hpp"

#include <utility>

namespace blocks {
namespace {

class AnyBagSeries : public PuzzleSeries {
 public:
  AnyBagSeries(std::vector<Route> routes, SeriesContext context)
      : routes_(std::move(routes)), context_(std::move(context)), random_(context_.seed) {}

  std::optional<Puzzle> next() override { return deal_any_bag(routes_, *context_.rules, random_); }

  void record_first_try(bool solved) override {
    context_.change_progress([solved](PracticeProgress& progress) {
      progress.drills[std::string(kAnyBagName)].add_try(solved, /*grade_count=*/1);
    });
  }

  Summary summary() const override {
    return streak_summary(kAnyBagTitle, *context_.rules,
                          context_.progress.drill_record(kAnyBagName), std::nullopt);
  }

 private:
  std::vector<Route> routes_;
  SeriesContext context_;
  Random random_;
};

}  // namespace

OpenerSeries::OpenerSeries(Opener opener, SeriesContext context)
    : opener_(std::move(opener)),
      context_(std::move(context)),
      dealer_(opener_, *context_.rules),
      random_(context_.seed) {}

std::optional<Puzzle> OpenerSeries::next() {
  grade_ = record().grade(kOpenerGrades);
  return dealer_.deal(grade_, random_);
}

void OpenerSeries::record_first_try(bool solved) {
  change_record([solved](DrillRecord& record) { record.add_try(solved, kOpenerGrades); });
}

PuzzleSeries::Summary OpenerSeries::summary() const {
  return streak_summary(opener_.title, *context_.rules, record(), grade_);
}

bool OpenerSeries::change_grade(int step) {
  const int grade = grade_ + step;
  if (grade < 0 || grade >= kOpenerGrades) return false;
  // The points start in the middle of the grade, so that one miss does not undo the choice.
  const int points = grade * DrillRecord::kPointsPerGrade + DrillRecord::kPointsPerGrade / 2;
  change_record([points](DrillRecord& record) { record.points = points; });
  return true;
}

void OpenerSeries::on_kept(const Opener& kept) {
  opener_ = kept;
  change_record([so_far = unsaved_record_](DrillRecord& record) { record = so_far; });
}

DrillRecord OpenerSeries::record() const {
  return opener_.name.empty() ? unsaved_record_
                              : context_.progress.drill_record(opener_.record_name());
}

void OpenerSeries::change_record(const std::function<void(DrillRecord&)>& change) {
  if (opener_.name.empty()) {
    change(unsaved_record_);
    return;
  }
  context_.change_progress([name = opener_.record_name(), change](PracticeProgress& progress) {
    change(progress.drills[name]);
  });
}

PuzzleSeriesPtr make_any_bag_series(const std::vector<Opener>& openers,
                                    const SeriesContext& context) {
  std::vector<Route> routes;
  for (const Opener& opener : openers) {
    const std::vector<Route> more = first_bag_routes(opener);
    routes.insert(routes.end(), more.begin(), more.end());
  }
  if (routes.empty()) throw Error("choose at least one opener first, under Your openers");
  return std::make_unique<AnyBagSeries>(std::move(routes), context);
}

}  // namespace blocks
