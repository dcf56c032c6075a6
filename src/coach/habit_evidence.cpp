#include "coach/habit_evidence.hpp"

#include "base/text.hpp"
#include "coach/times.hpp"

namespace blocks {

HabitEvidence::HabitEvidence(const Setup& setup, std::span<const PieceSummary> pieces)
    : setup_(setup), pieces_(pieces) {
  for (const PieceSummary& piece : pieces) {
    time_ += piece.duration();
    total_ += kLossPerUnit * (setup.mode->versus() ? piece.attack : piece.points);
  }
  if (ranked_by_time()) total_ = time_;
  if (setup.source && setup.mode->ranking == Ranking::Score) clear_scale_ = imported_score_scale();
}

// Another game may multiply its points by a level that our rules do not have.
std::int64_t HabitEvidence::imported_score_scale() const {
  std::int64_t our_points = 0;
  for (const PieceSummary& piece : pieces_)
    our_points += rules().clear_points(piece.clear, piece.level, piece.level);
  return our_points > 0 ? total_ / our_points : kLossPerUnit;
}

std::int64_t HabitEvidence::worth_of_time(std::int64_t time) const {
  return setup_.mode->timed && time_ > 0 ? total_ * time / time_ : 0;
}

std::int64_t HabitEvidence::worth_of_clear(const Clear& clear, int level) const {
  return clear_scale_ * (setup_.mode->versus() ? attack_of(rules(), clear)
                                               : rules().clear_points(clear, level, level));
}

std::string HabitEvidence::cost_text(std::int64_t loss) const {
  if (ranked_by_time()) return lost_time_text(loss);
  const std::int64_t units = std::max<std::int64_t>((loss + kLossPerUnit / 2) / kLossPerUnit, 1);
  if (setup_.mode->versus()) return std::to_string(units) + " attack";

  // The points are an estimate, so only their first two digits are given.
  std::int64_t step = 1;
  while (units / step >= 100) step *= 10;
  return count_with_noun((units + step / 2) / step * step, "point");
}

std::string share_text(std::int64_t part, std::int64_t whole) {
  return std::to_string(part) + " of " + std::to_string(whole);
}

}  // namespace blocks
