// The series of an opener's drill, and of the drill that deals any first bag.
#pragma once

#include "practice/opener_dealer.hpp"
#include "practice/series.hpp"

namespace blocks {

constexpr std::string_view kAnyBagName = "any-bag";
constexpr std::string_view kAnyBagTitle = "Any bag";

// Deals an opener without end, at the grade that the player has reached or chosen.
class OpenerSeries final : public PuzzleSeries {
 public:
  // Throws an Error if the opener has nothing that can be built.
  OpenerSeries(Opener opener, SeriesContext context);

  std::optional<Puzzle> next() override;
  void record_first_try(bool solved) override;
  Summary summary() const override;
  OpenerSeries* as_opener_series() override { return this; }

  const Opener& opener() const { return opener_; }
  const std::string& warning() const { return dealer_.warning(); }
  // Moves to a higher or lower grade for the next puzzle. Returns false if there is no such grade.
  bool change_grade(int step);
  // The setup has been kept under a name, so its record is saved from now on.
  void on_kept(const Opener& kept);

 private:
  DrillRecord record() const;
  void change_record(const std::function<void(DrillRecord&)>& change);

  Opener opener_;
  SeriesContext context_;
  OpenerDealer dealer_;
  Random random_;
  int grade_ = 0;
  // This is the record of a setup that has not been kept.
  DrillRecord unsaved_record_;
};

// Throws an Error if none of the openers is built from a first bag.
PuzzleSeriesPtr make_any_bag_series(const std::vector<Opener>& openers,
                                    const SeriesContext& context);

}  // namespace blocks
