#include "coach/habits.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "coach/moves.hpp"

namespace blocks {
namespace {

constexpr std::size_t kMaxSlowestPieces = 24;

// A wait counts as a pause if it is both this multiple of the median wait and this much longer.
constexpr int kMinPauseFactor = 3;
constexpr Ms kMinPauseExcess = 700;

// Rounds to tenths of a second, but never down to zero.
std::string seconds_text(Ms time) {
  const int tenths = std::max((time + 50) / 100, 1);
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " s";
}

int extra_keys(const PlayedPiece& played) {
  const std::optional<FinesseFault>& fault = played.lock.fault;
  return fault ? fault->keys_used - static_cast<int>(fault->shortest_keys.size()) : 0;
}

// Returns a piece's cells relative to its first cell, so that rotations can be compared.
std::array<Point, 4> outline_of(const Rules& rules, Shape shape, int rotation) {
  std::array<Point, 4> points = cells(rules, {shape, rotation});
  const Point origin = points[0];
  for (Point& point : points) point = {point.x - origin.x, point.y - origin.y};
  return points;
}

std::string rotation_text(Shape shape, int rotation) {
  constexpr std::array kTexts = {"", " rotated right", " flipped", " rotated left"};
  const bool has_four_outlines = shape == Shape::T || shape == Shape::J || shape == Shape::L;
  if (rotation != 0 && !has_four_outlines) return " vertical";
  return kTexts[rotation];
}

std::string pause_reason(const PlayedPiece& worst_piece, int pauses) {
  const std::string letter = {letter_of(worst_piece.engine.piece().shape)};
  const std::string number = std::to_string(worst_piece.number);
  std::string reason;
  if (pauses > 1) {
    reason = std::to_string(pauses) + " long pauses on the " + letter + ", the longest at piece " +
             number;
  } else {
    reason = "Piece " + number + ": a pause of " + seconds_text(worst_piece.longest_wait) +
             " on the " + letter;
  }
  if (find_clean_moves(worst_piece.position).empty()) reason += ", when every place left a hole";
  return reason;
}

Finding habit_finding(Finding::Kind kind, const PlayedPiece& worst_piece, std::string reason,
                      Ms time_lost, int occurrences) {
  return {.kind = kind,
          .piece_number = worst_piece.number,
          .round = worst_piece.round,
          .time = worst_piece.lock_time,
          .reason = std::move(reason),
          .cost = seconds_text(time_lost),
          .time_lost = time_lost,
          .occurrences = occurrences,
          .engine = worst_piece.engine,
          .played_moves = {worst_piece.move}};
}

}  // namespace

DropPosition drop_position_of(const Rules& rules, const Piece& piece) {
  DropPosition position{.shape = piece.shape, .column = kColumns};
  for (const Point& cell : cells(rules, piece))
    position.column = std::min(position.column, cell.x + 1);
  const std::array<Point, 4> outline = outline_of(rules, piece.shape, piece.turn);
  while (outline_of(rules, piece.shape, position.rotation) != outline) ++position.rotation;
  return position;
}

std::string drop_position_text(const DropPosition& position) {
  return letter_of(position.shape) + rotation_text(position.shape, position.rotation) +
         " to column " + std::to_string(position.column);
}

void Habits::add(const PlayedPiece& played) {
  key_count_ += std::max(played.key_presses - 1, 0);
  key_time_ += played.duration - played.longest_wait;
  add_wait(played);
  if (played.lock.fault) add_fault(played);
}

void Habits::add_wait(const PlayedPiece& played) {
  waits_.push_back(played.longest_wait);
  const auto first_faster = std::find_if(
      slowest_pieces_.begin(), slowest_pieces_.end(),
      [&](const PlayedPiece& other) { return other.longest_wait < played.longest_wait; });
  slowest_pieces_.insert(first_faster, played);
  if (slowest_pieces_.size() > kMaxSlowestPieces) slowest_pieces_.pop_back();
}

void Habits::add_fault(const PlayedPiece& played) {
  const DropPosition position = drop_position_of(played.rules(), played.lock.piece);
  auto group = std::find_if(fault_groups_.begin(), fault_groups_.end(),
                            [&](const FaultGroup& other) { return other.position == position; });
  if (group == fault_groups_.end())
    group = fault_groups_.insert(group, {.position = position, .worst_piece = played});
  ++group->count;
  group->total_extra_keys += extra_keys(played);
  if (extra_keys(played) > extra_keys(group->worst_piece)) group->worst_piece = played;
}

Finding Habits::finesse_finding(const FaultGroup& group) const {
  const FinesseFault fault = group.worst_piece.lock.fault.value_or(FinesseFault{});
  const bool key_counts_differ =
      group.count * extra_keys(group.worst_piece) > group.total_extra_keys;
  std::string reason = drop_position_text(group.position) + " took ";
  if (key_counts_differ) reason += "up to ";
  reason += count_with_noun(extra_keys(group.worst_piece), "extra key");
  if (group.count > 1) reason += ", " + std::to_string(group.count) + " times";

  // Each extra key costs this player's average time per key.
  const auto time_lost =
      static_cast<Ms>(group.total_extra_keys * key_time_ / std::max<std::int64_t>(key_count_, 1));
  Finding finding =
      habit_finding(Finding::Kind::Finesse, group.worst_piece, reason, time_lost, group.count);
  finding.keys = fault.shortest_keys;
  finding.keys.push_back(Action::HardDrop);
  return finding;
}

std::vector<Finding> Habits::finesse_findings() const {
  std::vector<Finding> findings;
  findings.reserve(fault_groups_.size());
  for (const FaultGroup& group : fault_groups_) findings.push_back(finesse_finding(group));
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.occurrences, a.time_lost) > std::tie(b.occurrences, b.time_lost);
  });
  return findings;
}

std::vector<Finding> Habits::pause_findings() const {
  const Ms median = median_wait();
  const Ms min_pause = std::max(kMinPauseFactor * median, median + kMinPauseExcess);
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
    findings.push_back(habit_finding(Finding::Kind::Pause, *worst_piece,
                                     pause_reason(*worst_piece, pauses), time_lost, pauses));
  }
  return findings;
}

Ms Habits::median_wait() const {
  if (waits_.empty()) return 0;
  std::vector<Ms> waits = waits_;
  const auto middle = waits.begin() + (std::ssize(waits) - 1) / 2;
  std::nth_element(waits.begin(), middle, waits.end());
  return *middle;
}

}  // namespace blocks
