#include "coach/stack_review.hpp"

#include <algorithm>
#include <utility>

namespace blocks {
namespace {

// A round keeps only this many suspects, so that a marathon needs no more memory than a sprint.
constexpr std::size_t kMaxSuspects = 48;
// One mistake tends to cause more, and the first is the one to learn from. A mistake counts as a
// consequence for this many pieces, or for the longer time if the first one's holes are still
// there.
constexpr int kAftermathPieces = 3;
constexpr int kAftermathPiecesWithHoles = 8;

// A mistake that is far worse than the first is a new cause. A misdrop is a slip of its own, unless
// it is a lesser one among the holes of another misdrop, where the player is only patching up.
bool is_consequence(const Suspect& later, const Suspect& first) {
  if (later.gain > 2 * first.gain) return false;
  if (later.finding.misdrop && (!first.finding.misdrop || later.gain > first.gain)) return false;
  const int with_holes = first.holes ? first.holes->pieces_elapsed() : 0;
  return later.finding.piece_number - first.finding.piece_number <=
         std::clamp(with_holes, kAftermathPieces, kAftermathPiecesWithHoles);
}

}  // namespace

Ending ending_of_round(const Match& match) {
  const Ending ending = match.game().ending();
  if (ending == Ending::Left) return Ending::ToppedOut;
  return ending == Ending::Playing && match.round_over() ? Ending::Stopped : ending;
}

void StackReview::add(PlayedPiece played) {
  for (Suspect& suspect : suspects_) {
    if (suspect.holes) suspect.holes->follow(played);
  }
  std::erase_if(suspects_, [](const Suspect& suspect) { return suspect.excused(); });
  unjudged_.push_back(std::move(played));
}

void StackReview::end_round(Ending ending) {
  if (unjudged_.empty()) return;
  unjudged_.back().ending = ending;
  round_ended_ = true;
}

void StackReview::think() {
  if (judge_) {
    judge_->think();
  } else {
    judge_.emplace(unjudged_, mode_);
  }
  if (!judge_->done()) return;
  if (judge_->suspect()) keep(*judge_->suspect());
  judge_.reset();
  if (unjudged_.size() == 1) choose_findings(unjudged_[0].ending == Ending::ToppedOut);
  unjudged_.erase(unjudged_.begin());
}

void StackReview::keep(Suspect suspect) {
  suspects_.push_back(std::move(suspect));
  if (suspects_.size() <= kMaxSuspects) return;
  suspects_.erase(std::min_element(
      suspects_.begin(), suspects_.end(),
      [&](const Suspect& a, const Suspect& b) { return weight_of(a) < weight_of(b); }));
}

// A solo game loses the time that a repair takes. A round of versus is decided by the state of the
// stack, so there the weight is the better move's gain, which grows the longer the holes stayed.
int StackReview::weight_of(const Suspect& suspect) const {
  constexpr int kPiecesToDouble = 12;
  if (!mode_.versus())
    return suspect.holes ? suspect.holes->time_elapsed() : suspect.finding.time_lost;
  const int lasted = suspect.holes ? std::min(suspect.holes->pieces_elapsed(), kPiecesToDouble) : 0;
  return suspect.gain * (kPiecesToDouble + lasted);
}

void StackReview::choose_findings(bool round_lost) {
  std::vector<const Suspect*> causes;
  for (const Suspect& suspect : suspects_) {
    if (causes.empty() || !is_consequence(suspect, *causes.back())) causes.push_back(&suspect);
  }
  std::stable_sort(causes.begin(), causes.end(), [&](const Suspect* a, const Suspect* b) {
    return weight_of(*a) > weight_of(*b);
  });
  std::size_t misdrops = 0;
  for (std::size_t rank = 0; rank < causes.size(); ++rank) {
    const bool exempt = causes[rank]->finding.misdrop && ++misdrops <= kMaxMisdropsInRound;
    if (rank < kMaxInGame || exempt)
      chosen_.push_back({causes[rank]->conclude(round_lost), round_lost, rank, exempt});
  }
  suspects_.clear();
  round_ended_ = false;
  if (++rounds_ == 1) return;

  std::erase_if(chosen_, [](const Chosen& chosen) {
    const std::size_t limit = chosen.round_lost ? kMaxInLostRound : kMaxInOtherRound;
    return chosen.rank >= limit && !chosen.exempt_from_limit;
  });
  std::stable_partition(chosen_.begin(), chosen_.end(),
                        [](const Chosen& chosen) { return chosen.round_lost; });
  while (chosen_.size() > kMaxInMatch) chosen_.pop_back();
}

std::vector<Finding> StackReview::findings() const {
  std::vector<Finding> findings;
  findings.reserve(chosen_.size());
  for (const Chosen& chosen : chosen_) findings.push_back(chosen.finding);
  return findings;
}

}  // namespace blocks
