#include "coach/faults_and_pauses.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "coach/moves.hpp"
#include "coach/times.hpp"

namespace blocks {
namespace {

constexpr std::size_t kMaxSlowestPieces = 24;

std::string pause_reason(const PlayedPiece& worst_piece, int pauses) {
  const std::string letter = {letter_of(worst_piece.engine.piece().shape)};
  const std::string number = std::to_string(worst_piece.number);
  std::string reason;
  if (pauses > 1) {
    reason = std::to_string(pauses) + " long pauses on the " + letter + ", the longest at piece " +
             number;
  } else {
    reason = "Piece " + number + ": a pause of " + lost_time_text(worst_piece.longest_wait) +
             " on the " + letter;
  }
  if (find_clean_moves(worst_piece.position).empty()) reason += ", when every place left a hole";
  return reason;
}

Finding delay_finding(Finding::Kind kind, const PlayedPiece& worst_piece, std::string reason,
                      Ms time_lost, int occurrences) {
  Finding finding = finding_at(worst_piece, kind, std::move(reason));
  finding.cost = lost_time_text(time_lost);
  finding.time_lost = time_lost;
  finding.occurrences = occurrences;
  return finding;
}

}  // namespace

void FaultsAndPauses::add(const PlayedPiece& played, const PieceSummary& summary) {
  add_wait(played);
  if (summary.extra_keys > 0) add_fault(played, summary);
}

void FaultsAndPauses::add_wait(const PlayedPiece& played) {
  waits_.push_back(played.longest_wait);
  const auto first_faster = std::find_if(
      slowest_pieces_.begin(), slowest_pieces_.end(),
      [&](const PlayedPiece& other) { return other.longest_wait < played.longest_wait; });
  slowest_pieces_.insert(first_faster, played);
  if (slowest_pieces_.size() > kMaxSlowestPieces) slowest_pieces_.pop_back();
}

void FaultsAndPauses::add_fault(const PlayedPiece& played, const PieceSummary& summary) {
  const DropPosition position = summary.position;
  auto group = std::find_if(fault_groups_.begin(), fault_groups_.end(),
                            [&](const FaultGroup& other) { return other.position == position; });
  if (group == fault_groups_.end())
    group = fault_groups_.insert(group, {.position = position, .worst_piece = played});
  ++group->count;
  group->total_extra_keys += summary.extra_keys;
  group->time_lost += summary.extra_key_time;
  if (summary.extra_keys <= group->most_extra_keys) return;
  group->most_extra_keys = summary.extra_keys;
  group->worst_piece = played;
}

Finding FaultsAndPauses::finesse_finding(const FaultGroup& group) {
  const FinesseFault fault = group.worst_piece.lock.fault.value_or(FinesseFault{});
  const bool key_counts_differ = group.count * group.most_extra_keys > group.total_extra_keys;
  std::string reason = drop_position_text(group.position) + " took ";
  if (key_counts_differ) reason += "up to ";
  reason += count_with_noun(group.most_extra_keys, "extra key");
  if (group.count > 1) reason += ", " + std::to_string(group.count) + " times";

  Finding finding = delay_finding(Finding::Kind::Finesse, group.worst_piece, reason,
                                  group.time_lost, group.count);
  finding.keys = fault.shortest_keys;
  finding.keys.push_back(Action::HardDrop);
  return finding;
}

std::vector<Finding> FaultsAndPauses::finesse_findings() const {
  std::vector<Finding> findings;
  findings.reserve(fault_groups_.size());
  for (const FaultGroup& group : fault_groups_) findings.push_back(finesse_finding(group));
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.occurrences, a.time_lost) > std::tie(b.occurrences, b.time_lost);
  });
  return findings;
}

std::vector<Finding> FaultsAndPauses::pause_findings() const {
  const Ms median = median_of(waits_);
  const Ms min_pause = shortest_pause(median);
  std::vector<Finding> findings;
  for (int shape = 0; shape < kShapes; ++shape) {
    const PlayedPiece* worst_piece = nullptr;
    int pauses = 0;
    Ms time_lost = 0;
    for (const PlayedPiece& played : slowest_pieces_) {
      if (played.engine.piece().shape != static_cast<Shape>(shape)) continue;
      if (played.longest_wait < min_pause) continue;
      if (worst_piece == nullptr) worst_piece = &played;
      ++pauses;
      time_lost += played.longest_wait - median;
    }
    if (worst_piece == nullptr) continue;
    findings.push_back(delay_finding(Finding::Kind::Pause, *worst_piece,
                                     pause_reason(*worst_piece, pauses), time_lost, pauses));
  }
  return findings;
}

}  // namespace blocks
