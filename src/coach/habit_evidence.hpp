// The evidence from which habits are named, and the functions that look for each group of habits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "coach/habits.hpp"

namespace blocks {

// HabitEvidence is the pieces of one or more games. It also converts losses into the unit of their
// mode: seconds if the mode is ranked by time, rows of attack in versus, and otherwise points.
// Every loss is in thousandths of that unit.
class HabitEvidence {
 public:
  static constexpr std::int64_t kLossPerUnit = 1000;

  HabitEvidence(const Setup& setup, std::span<const PieceSummary> pieces);

  const Setup& setup() const { return setup_; }
  const Rules& rules() const { return *setup_.rules; }
  bool ranked_by_time() const { return setup_.mode->ranking == Ranking::Time; }
  std::span<const PieceSummary> pieces() const { return pieces_; }

  std::vector<PieceSummary> pieces_where(const auto& predicate) const {
    std::vector<PieceSummary> found;
    std::copy_if(pieces_.begin(), pieces_.end(), std::back_inserter(found), predicate);
    return found;
  }
  std::int64_t count_where(const auto& predicate) const {
    return std::count_if(pieces_.begin(), pieces_.end(), predicate);
  }

  // Returns the player's total time, attack or score.
  std::int64_t total() const { return total_; }
  // These return what the player achieves in that time, or with that many pieces, on average. Time
  // is worth nothing in a mode that is not timed.
  std::int64_t worth_of_time(std::int64_t time) const;
  std::int64_t worth_of_pieces(std::int64_t count) const {
    return total_ * count / std::ssize(pieces_);
  }
  // Returns the attack or the points that the rules give for a clear.
  std::int64_t worth_of_clear(const Clear& clear, int level) const;

  std::string cost_text(std::int64_t loss) const;

 private:
  std::int64_t imported_score_scale() const;

  const Setup& setup_;
  std::span<const PieceSummary> pieces_;
  std::int64_t time_ = 0;
  std::int64_t total_ = 0;
  // This is the worth of each row or point that the rules give for a clear.
  std::int64_t clear_scale_ = kLossPerUnit;
};

// Returns text such as "12 of 30".
std::string share_text(std::int64_t part, std::int64_t whole);

// These append the habits that they find, whatever their cost. Key habits are about how the pieces
// were steered, and stacking habits about where they went.
void find_key_habits(const HabitEvidence& evidence, std::vector<Habit>& habits);
void find_stacking_habits(const HabitEvidence& evidence, std::vector<Habit>& habits);

}  // namespace blocks
