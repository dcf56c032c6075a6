#include "coach/review.hpp"

#include <algorithm>

#include "coach/stack.hpp"

namespace blocks {
namespace {

// One mistake tends to cause more, and the first is the one to learn from. So this many pieces
// after a reported mistake are not judged.
constexpr int kPiecesSkippedAfterMistake = 3;

void sort_by_time_lost(std::vector<Finding>& findings) {
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.time_lost > b.time_lost; });
}

void truncate_findings(std::vector<Finding>& findings) {
  while (findings.size() > Review::kMaxFindingsPerKind) findings.pop_back();
}

}  // namespace

void Review::think() {
  if (done_) return;
  if (!playback_.at_end() && unjudged_pieces_.size() <= kLookaheadPieces) {
    read_next_piece();
  } else if (!unjudged_pieces_.empty()) {
    judge_oldest_piece();
    unjudged_pieces_.erase(unjudged_pieces_.begin());
  } else {
    add_habit_findings();
    sort_by_time_lost(findings_);
    done_ = true;
  }
}

Review& Review::finish() {
  while (!done_) think();
  return *this;
}

int Review::percent_done() const {
  return static_cast<int>(std::int64_t{playback_.match().time()} * 100 / (replay_.duration + 1));
}

void Review::read_next_piece() {
  std::optional<PlayedPiece> played = next_played_piece(playback_, replay_);
  if (!played) return;
  habits_.add(*played);
  unjudged_pieces_.push_back(std::move(*played));
}

void Review::judge_oldest_piece() {
  const PlayedPiece& oldest = unjudged_pieces_.front();
  for (const Finding& earlier : findings_) {
    if (oldest.number - earlier.piece_number <= kPiecesSkippedAfterMistake) return;
  }
  const auto round_end =
      std::find_if(unjudged_pieces_.begin(), unjudged_pieces_.end(),
                   [&](const PlayedPiece& played) { return played.round != oldest.round; });
  std::optional<Finding> finding =
      judge_placement({unjudged_pieces_.begin(), round_end}, *replay_.setup.mode);
  if (!finding) return;
  findings_.push_back(std::move(*finding));
  sort_by_time_lost(findings_);
  truncate_findings(findings_);
}

void Review::add_habit_findings() {
  // A pause costs nothing in a mode that is not timed. Under rules with buttons there is no
  // hard drop, so the wait for a piece to fall cannot be told from a pause.
  if (replay_.setup.mode->timed && !replay_.setup.rules->game->buttons) {
    std::vector<Finding> pauses = habits_.pause_findings();
    sort_by_time_lost(pauses);
    truncate_findings(pauses);
    findings_.insert(findings_.end(), pauses.begin(), pauses.end());
  }

  // Finesse findings must stay in order of frequency when all the findings are sorted by time. So
  // each is ranked as at least as costly as the finding after it.
  std::vector<Finding> finesse = habits_.finesse_findings();
  truncate_findings(finesse);
  for (std::ptrdiff_t i = std::ssize(finesse) - 2; i >= 0; --i)
    finesse[i].time_lost = std::max(finesse[i].time_lost, finesse[i + 1].time_lost);
  findings_.insert(findings_.end(), finesse.begin(), finesse.end());
}

}  // namespace blocks
