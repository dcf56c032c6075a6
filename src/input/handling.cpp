#include "input/handling.hpp"

#include <algorithm>

namespace blocks {
namespace {

bool sideways(Action action) { return action == Action::Left || action == Action::Right; }

int drop_interval(const RepeatRates& rates) {
  const int interval = rates.soft_drop == 0 ? 0 : rates.period / rates.soft_drop;
  return interval < kUnitsPerMs ? 0 : interval;
}

}  // namespace

void Handling::press(KeyCode code, Action action, Ms now, const RepeatRates& rates) {
  if (!sideways(action) && action != Action::SoftDrop) return;
  std::erase_if(held_, [&](const Held& held) { return held.code == code; });
  held_.push_back({code, action});
  if (sideways(action)) {
    shift_due_ = now + rates.das;
  } else {
    drop_due_ = std::int64_t{now} * kUnitsPerMs + drop_interval(rates);
  }
}

// A direction that comes back starts its delay again. Otherwise, rolling from one key to the other
// would throw the piece back as the fingers lift.
void Handling::keep_only_down(const Keyboard& keyboard, Ms now, const RepeatRates& rates) {
  const std::optional<Action> before = direction();
  std::erase_if(held_, [&](const Held& held) { return !keyboard.is_down(held.code); });
  if (direction() != before) shift_due_ = direction() ? now + rates.das : kNoTime;
}

void Handling::rest_until(Ms time) {
  if (direction()) shift_due_ = shift_due_ == kNoTime ? time : std::max(shift_due_, time);
  drop_due_ = std::max(drop_due_, std::int64_t{time} * kUnitsPerMs);
  drop_instant_ = false;
}

Ms Handling::due() const {
  if (!dropping() || drop_instant_) return shift_due_;
  return std::min(shift_due_, static_cast<Ms>((drop_due_ + kUnitsPerMs - 1) / kUnitsPerMs));
}

std::vector<Action> Handling::repeats(Ms now, const RepeatRates& rates) {
  std::vector<Action> actions;
  const std::optional<Action> side = direction();
  if (side && (shift_due_ <= now || shift_due_ == kNoTime)) {
    const Action wall = side == Action::Left ? Action::LeftWall : Action::RightWall;
    actions.push_back(rates.arr == 0 ? wall : *side);
    shift_due_ = rates.arr == 0 ? kNoTime : now + rates.arr;
  }
  if (!dropping()) return actions;
  const int interval = drop_interval(rates);
  const std::int64_t units = std::int64_t{now} * kUnitsPerMs;
  drop_instant_ = interval == 0 && drop_due_ <= units;
  if (drop_instant_) {
    actions.push_back(Action::Floor);
    drop_due_ = units;
  } else if (drop_due_ <= units) {
    actions.push_back(Action::SoftDrop);
    drop_due_ = std::max(drop_due_, units - kUnitsPerMs + 1) + interval;
  }
  return actions;
}

std::optional<Action> Handling::direction() const {
  const auto latest = std::find_if(held_.rbegin(), held_.rend(),
                                   [](const Held& held) { return sideways(held.action); });
  return latest == held_.rend() ? std::nullopt : std::optional(latest->action);
}

bool Handling::dropping() const {
  return std::any_of(held_.begin(), held_.end(),
                     [](const Held& held) { return held.action == Action::SoftDrop; });
}

}  // namespace blocks
