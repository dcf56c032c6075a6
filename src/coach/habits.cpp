#include "coach/habits.hpp"

#include <algorithm>

#include "coach/habit_evidence.hpp"

namespace blocks {
namespace {

// Fewer pieces than this show incidents, but no habit.
constexpr std::size_t kMinPiecesForHabits = 30;
// A habit must cost this share of a race's time. In other modes it must cost a larger share of the
// attack or the score, which are less exactly measured. In each game its loss must also be at least
// this large, in thousandths of the mode's unit.
constexpr int kMinTimePerMille = 7;
constexpr int kMinAttackOrScorePerMille = 20;
constexpr std::int64_t kMinTimeLoss = 300;
constexpr std::int64_t kMinAttackOrScoreLoss = 1500;
// A perfect clear of four rows takes this many pieces.
constexpr int kPerfectClearPieces = 10;

std::int64_t min_habit_loss(const HabitEvidence& evidence, int games) {
  return evidence.ranked_by_time()
             ? std::max(evidence.total() * kMinTimePerMille / 1000, kMinTimeLoss * games)
             : std::max(evidence.total() * kMinAttackOrScorePerMille / 1000,
                        kMinAttackOrScoreLoss * games);
}

}  // namespace

bool Habit::sums_up(const Finding& finding) const {
  if (finding.kind != summed_up_kind) return false;
  const DropPosition position =
      drop_position_of(finding.engine.rules(), finding.played_moves.front().placement.piece);
  return std::find(positions.begin(), positions.end(), position) != positions.end();
}

void HabitTally::add(const PieceSummary& piece) {
  if (pieces_.size() == kMaxPieces) return;
  if (piece.number == 1) ++games_;
  pieces_.push_back(piece);
  if (!piece.clear.perfect) return;
  const auto count =
      std::min<std::ptrdiff_t>({kPerfectClearPieces, piece.number, std::ssize(pieces_)});
  for (PieceSummary& earlier : std::span(pieces_).last(count)) earlier.led_to_perfect_clear = true;
}

std::vector<Habit> HabitTally::habits() const {
  // Nothing has a cost in a mode that is not ranked.
  if (pieces_.size() < kMinPiecesForHabits || setup_.mode->ranking == Ranking::None) return {};
  const HabitEvidence evidence(setup_, pieces_);
  std::vector<Habit> habits;
  find_key_habits(evidence, habits);
  find_stacking_habits(evidence, habits);

  const std::int64_t min_loss = min_habit_loss(evidence, games_);
  std::erase_if(habits, [&](const Habit& habit) { return habit.loss < min_loss; });
  std::stable_sort(habits.begin(), habits.end(),
                   [](const Habit& a, const Habit& b) { return a.loss > b.loss; });
  if (habits.size() > kMaxHabits) habits.resize(kMaxHabits);
  for (Habit& habit : habits) {
    habit.cost = games_ > 1 ? evidence.cost_text(habit.loss / games_) + " a game"
                            : evidence.cost_text(habit.loss);
  }
  return habits;
}

}  // namespace blocks
