#include "coach/piece_summary.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "coach/holes.hpp"
#include "search/surface.hpp"

namespace blocks {
namespace {

// A key that took longer than this was held up by thought, which better finesse would not save.
constexpr Ms kMaxTimePerKey = 250;

// KeyPresses counts the new presses of each action since the piece spawned or came from hold.
class KeyPresses {
 public:
  void add(Action action) { ++counts_[static_cast<int>(action)]; }
  int of(Action action) const { return counts_[static_cast<int>(action)]; }
  int leftwards() const { return of(Action::Left) + of(Action::LeftWall); }
  int rightwards() const { return of(Action::Right) + of(Action::RightWall); }
  int rotations() const {
    return of(Action::Clockwise) + of(Action::Counterclockwise) + of(Action::HalfTurn);
  }

 private:
  std::array<int, kActions> counts_{};
};

KeyWaste waste_of(const FinesseFault& fault, const KeyPresses& used) {
  KeyPresses needed;
  for (const Action action : fault.shortest_keys) needed.add(action);
  const bool needs_tap_back = needed.leftwards() > 0 && needed.rightwards() > 0;
  const bool shifted_both_ways = used.leftwards() > 0 && used.rightwards() > 0;
  const bool rotated_both_ways =
      used.of(Action::Clockwise) > 0 && used.of(Action::Counterclockwise) > 0;
  if (rotated_both_ways) return KeyWaste::Correction;

  const int rotations = used.of(Action::Clockwise) + used.of(Action::Counterclockwise);
  if (rotations == 3 && needed.rotations() == 1) return KeyWaste::ThreeRotations;
  if (rotations == 2 && needed.of(Action::HalfTurn) > 0) return KeyWaste::TwoRotations;
  if (shifted_both_ways) return needs_tap_back ? KeyWaste::Other : KeyWaste::Correction;

  // The fault's own count is used, because it knows which runs of moves were one held key.
  const int shifts = fault.keys_used - used.rotations();
  const bool needs_wall = needed.of(Action::LeftWall) + needed.of(Action::RightWall) > 0;
  if (!needs_wall || shifts <= needed.leftwards() + needed.rightwards()) return KeyWaste::Other;
  if (needs_tap_back) return KeyWaste::NoTapBack;
  constexpr int kMinTapsToWall = 3;
  return shifts >= kMinTapsToWall ? KeyWaste::TapsToWall : KeyWaste::Other;
}

// Sets the summary's times and the keys that were used, and returns the presses that steered.
KeyPresses read_keys(const PlayedPiece& played, PieceSummary& summary) {
  const Ms spawn_time = played.lock_time - played.duration;
  KeyPresses presses;
  std::optional<Ms> first_key_time;
  Ms last_move_time = spawn_time;
  int column = played.engine.piece().x;
  for (const Input& input : played.inputs) {
    if (input.side != 0) continue;
    // An imported game has no auto-repeats, so DAS shows only as a change of column.
    if (input.kind == Input::Kind::Step && input.step.kind == ImportedStep::Kind::Move) {
      if (input.step.values[1] != column) last_move_time = input.time;
      column = input.step.values[1];
    }
    if (input.kind != Input::Kind::Key || input.stroke == Stroke::ButtonUp) continue;
    if (!first_key_time) first_key_time = input.time;
    const bool steers = is_shift_or_rotation(input.action);
    if (steers || input.action == Action::Hold) last_move_time = input.time;
    if (steers && input.stroke != Stroke::Repeat) presses.add(input.action);
    if (steers && summary.used_soft_drop) summary.tucked = true;
    if (input.action == Action::SoftDrop || input.action == Action::Floor)
      summary.used_soft_drop = true;
    if (input.action == Action::Hold && played.move.hold && !summary.used_hold) {
      summary.used_hold = true;
      presses = {};
    }
  }
  // A piece that got no key at all was left to gravity.
  const Ms moving_start = std::max(first_key_time.value_or(spawn_time), spawn_time);
  const Ms moving_end = std::max(last_move_time, moving_start);
  summary.thinking_time = moving_start - spawn_time;
  summary.moving_time = moving_end - moving_start;
  summary.dropping_time = played.lock_time - moving_end;
  return presses;
}

// Returns true if the shape can rest on top of the stack with no gap under it.
bool has_flat_fit(const Rules& rules, const Grid& grid, Shape shape) {
  for (int rotation = 0; rotation < 4; ++rotation) {
    for (int x = -2; x < rules.width; ++x) {
      const std::array<Point, 4> points = cells(rules, {shape, rotation, x});
      const auto in_well = [&](Point cell) { return cell.x >= 0 && cell.x < rules.width; };
      if (!std::all_of(points.begin(), points.end(), in_well)) continue;
      // The piece fits if the lowest cell of each of its columns lands after the same fall.
      const auto landing_level = [&](Point cell) {
        for (const Point& other : points) {
          if (other.x == cell.x) cell.y = std::max(cell.y, other.y);
        }
        return column_height(grid.columns[cell.x]) + cell.y;
      };
      const auto lands_together = [&](Point cell) {
        return landing_level(cell) == landing_level(points[0]);
      };
      if (std::all_of(points.begin(), points.end(), lands_together)) return true;
    }
  }
  return false;
}

bool needed_hold(const PlayedPiece& played) {
  const Rules& rules = played.rules();
  const Grid& grid = played.position.stack.grid;
  const std::optional<Shape> offered = piece_queue_of(played.position).piece_from_hold();
  return rules.hold && !played.move.hold && offered && !holes_created_by(played).empty() &&
         !has_flat_fit(rules, grid, played.lock.piece.shape) && has_flat_fit(rules, grid, *offered);
}

}  // namespace

PieceSummary summary_of(const PlayedPiece& played) {
  const Rules& rules = played.rules();
  PieceSummary summary{
      .number = played.number,
      .round = played.round,
      .position = drop_position_of(rules, played.lock.piece),
      .clear = played.lock.placed.clear,
      .level = played.engine.level(),
      .attack = played.attack,
      .points = played.points,
      .longest_wait = played.longest_wait,
      .used_hard_drop = played.lock.hard_drop_rows.has_value(),
      .tucked = played.lock.placed.clear.spin != Spin::None,
      .needed_hold = needed_hold(played),
      .safe = free_rows(played.position) - rules.spawn_rows >= kMinFreeRowsToAttack,
      .after_difficult_clear = played.engine.chain().difficult,
      .garbage_rows = played.position.stack.garbage};
  const KeyPresses presses = read_keys(played, summary);
  const std::optional<FinesseFault>& fault = played.lock.fault;
  if (fault && !summary.tucked) {
    summary.extra_keys = fault->extra_keys();
    summary.extra_key_time =
        summary.extra_keys * std::min(summary.moving_time / fault->keys_used, kMaxTimePerKey);
    summary.waste = waste_of(*fault, presses);
  }
  return summary;
}

}  // namespace blocks
