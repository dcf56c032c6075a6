#include "coach/review.hpp"

#include <algorithm>

#include "coach/stack.hpp"

namespace blocks {
namespace {

void keep_worst(std::vector<Finding>& findings) {
  sort_findings(findings, [](const Finding& finding) { return std::int64_t{finding.weight}; });
  while (findings.size() > Review::kMaxOfAKind) findings.pop_back();
}

}  // namespace

void Review::think() {
  if (done_) return;
  if (!playback_.at_end() && turns_.size() <= kHindsight) {
    std::optional<PlayedPiece> turn = next_played_piece(playback_, replay_);
    if (!turn) return;
    habits_.note(*turn);
    turns_.push_back(std::move(*turn));
  } else if (!turns_.empty()) {
    judge_oldest();
  } else {
    rank();
    done_ = true;
  }
}

Review& Review::finish() {
  while (!done_) think();
  return *this;
}

int Review::percent() const {
  return static_cast<int>(std::int64_t{playback_.match().time()} * 100 / (replay_.duration + 1));
}

// Mistakes come in runs, and the first of a run is the one to learn from.
void Review::judge_oldest() {
  constexpr int kSameTrouble = 3;  // pieces
  const PlayedPiece& oldest = turns_.front();
  const auto other_round = std::find_if(turns_.begin(), turns_.end(), [&](const PlayedPiece& turn) {
    return turn.round != oldest.round;
  });
  const bool follows = std::any_of(findings_.begin(), findings_.end(), [&](const Finding& earlier) {
    return oldest.number - earlier.piece <= kSameTrouble;
  });
  if (auto finding = follows
                         ? std::nullopt
                         : judge_placement({turns_.begin(), other_round}, *replay_.setup.mode)) {
    findings_.push_back(std::move(*finding));
    keep_worst(findings_);
  }
  turns_.erase(turns_.begin());
}

// Waiting costs nothing unless there is a clock. Finesse keeps its own order, by frequency.
void Review::rank() {
  std::vector<Finding> pauses =
      replay_.setup.mode->timed ? habits_.pauses() : std::vector<Finding>();
  keep_worst(pauses);
  std::vector<Finding> finesse = habits_.finesse();
  while (finesse.size() > kMaxOfAKind) finesse.pop_back();
  for (auto one = finesse.rbegin(); one != finesse.rend(); ++one) {
    if (one != finesse.rbegin()) one->weight = std::max(one->weight, one[-1].weight);
  }
  findings_.insert(findings_.end(), pauses.begin(), pauses.end());
  findings_.insert(findings_.end(), finesse.begin(), finesse.end());
  sort_findings(findings_, [](const Finding& finding) { return std::int64_t{finding.weight}; });
}

}  // namespace blocks
