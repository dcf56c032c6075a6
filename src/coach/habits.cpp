#include "coach/habits.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "coach/moves.hpp"

namespace blocks {
namespace {

constexpr std::size_t kSlowestKept = 24;

std::string seconds_text(Ms time) {
  const int tenths = std::max((time + 50) / 100, 1);
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " s";
}

int extra_keys(const PlayedPiece& turn) {
  return turn.lock.fault ? turn.lock.fault->used - static_cast<int>(turn.lock.fault->shorter.size())
                         : 0;
}

Finding about(const PlayedPiece& turn, Finding::Kind kind, std::string reason, Ms cost, int times) {
  return {.kind = kind,
          .piece = turn.number,
          .reason = std::move(reason),
          .cost = seconds_text(cost),
          .weight = cost,
          .times = times,
          .engine = turn.engine,
          .played = {turn.move}};
}

}  // namespace

DropPosition drop_position_of(const Rules& rules, const Piece& piece) {
  const auto outline = [&](int turn) {
    std::array<Point, 4> points = cells(rules, {piece.shape, turn});
    const Point first = points[0];
    for (Point& p : points) p = {p.x - first.x, p.y - first.y};
    return points;
  };
  DropPosition spot{.shape = piece.shape, .column = kColumns};
  for (const Point& p : cells(rules, piece)) spot.column = std::min(spot.column, p.x + 1);
  while (outline(spot.rotation) != outline(piece.turn)) ++spot.rotation;
  return spot;
}

std::string drop_position_text(const DropPosition& spot) {
  const bool four_ways = spot.shape == Shape::T || spot.shape == Shape::J || spot.shape == Shape::L;
  const char* way = spot.rotation == 0   ? ""
                    : !four_ways         ? " upright"
                    : spot.rotation == 1 ? " turned right"
                    : spot.rotation == 2 ? " turned over"
                                         : " turned left";
  return kShapeLetters[static_cast<int>(spot.shape)] + std::string(way) + " to column " +
         std::to_string(spot.column);
}

void Habits::note(const PlayedPiece& turn) {
  waits_.push_back(turn.longest_wait);
  keys_ += std::max(turn.keys - 1, 0);
  key_time_ += turn.time - turn.longest_wait;
  if (slowest_.size() < kSlowestKept || turn.longest_wait > slowest_.back().longest_wait) {
    slowest_.insert(std::find_if(slowest_.begin(), slowest_.end(),
                                 [&](const PlayedPiece& other) {
                                   return other.longest_wait < turn.longest_wait;
                                 }),
                    turn);
    if (slowest_.size() > kSlowestKept) slowest_.pop_back();
  }
  if (!turn.lock.fault) return;
  const DropPosition spot = drop_position_of(turn.rules(), turn.lock.piece);
  auto same = std::find_if(faults_.begin(), faults_.end(),
                           [&](const Repeated& other) { return other.spot == spot; });
  if (same == faults_.end()) same = faults_.insert(same, {spot, 0, 0, turn});
  ++same->times;
  same->extra_keys += extra_keys(turn);
  if (extra_keys(turn) > extra_keys(same->worst)) same->worst = turn;
}

// A key costs what this player's keys took on average.
std::vector<Finding> Habits::finesse() const {
  std::vector<Finding> findings;
  for (const auto& [spot, times, extra, worst] : faults_) {
    const FinesseFault fault = worst.lock.fault.value_or(FinesseFault{});
    const std::string enough =
        fault.shorter.empty() ? "a drop alone" : std::to_string(fault.shorter.size());
    const std::string reason =
        drop_position_text(spot) + " took " + (times * extra_keys(worst) > extra ? "up to " : "") +
        counted(fault.used, "key") + (times > 1 ? ", " + std::to_string(times) + " times" : "") +
        "; " + enough + " will do";
    findings.push_back(about(worst, Finding::Kind::Finesse, reason,
                             static_cast<Ms>(extra * key_time_ / std::max<std::int64_t>(keys_, 1)),
                             times));
    findings.back().keys = fault.shorter;
    findings.back().keys.push_back(Action::HardDrop);
  }
  sort_findings(findings, [](const Finding& finding) {
    return std::int64_t{finding.times} << 32 | finding.weight;
  });
  return findings;
}

// A pause is long for this player, and costs what it took beyond their usual wait.
std::vector<Finding> Habits::pauses() const {
  const Ms usual = usual_wait();
  const Ms least = std::max(3 * usual, usual + 700);
  std::vector<Finding> findings;
  for (int shape = 0; shape < kShapes; ++shape) {
    const PlayedPiece* worst = nullptr;
    int times = 0;
    Ms lost = 0;
    for (const PlayedPiece& turn : slowest_) {
      if (turn.longest_wait < least || turn.engine.piece().shape != static_cast<Shape>(shape))
        continue;
      if (times++ == 0) worst = &turn;
      lost += turn.longest_wait - usual;
    }
    if (worst == nullptr) continue;
    const std::string letter(1, kShapeLetters[shape]);
    const std::string piece = std::to_string(worst->number);
    std::string reason = times > 1 ? joined({std::to_string(times), " long pauses on the ", letter,
                                             ", the longest at piece ", piece},
                                            "")
                                   : joined({"Piece ", piece, ": a pause of ",
                                             seconds_text(worst->longest_wait), " on the ", letter},
                                            "");
    if (clean_moves_in(worst->position).empty()) reason += ", with no clean place for it";
    findings.push_back(about(*worst, Finding::Kind::Pause, reason, lost, times));
  }
  return findings;
}

Ms Habits::usual_wait() const {
  if (waits_.empty()) return 0;
  std::vector<Ms> sorted = waits_;
  const auto middle = sorted.begin() + (std::ssize(sorted) - 1) / 2;
  std::nth_element(sorted.begin(), middle, sorted.end());
  return *middle;
}

}  // namespace blocks
