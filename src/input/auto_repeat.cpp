#include "input/auto_repeat.hpp"

#include <algorithm>

namespace blocks {
namespace {

bool is_left_or_right(Action action) { return action == Action::Left || action == Action::Right; }

std::int64_t to_gravity_units(Ms time) { return std::int64_t{time} * kUnitsPerMs; }

// Returns the time between soft drop steps, in gravity units. Returns 0, for an instant drop, if
// that time would be under a millisecond.
int soft_drop_interval(const RepeatRates& rates) {
  const int interval =
      rates.soft_drop_factor == 0 ? 0 : rates.gravity_period / rates.soft_drop_factor;
  return interval < kUnitsPerMs ? 0 : interval;
}

}  // namespace

void AutoRepeat::press(KeyCode code, Action action, Ms now, const RepeatRates& rates) {
  if (!is_left_or_right(action) && action != Action::SoftDrop) return;
  std::erase_if(held_keys_, [&](const HeldKey& held) { return held.code == code; });
  held_keys_.push_back({code, action});
  if (is_left_or_right(action)) {
    next_shift_time_ = now + rates.das;
  } else {
    next_drop_time_ = to_gravity_units(now) + soft_drop_interval(rates);
  }
}

// When one direction is released while the other is still held, DAS starts again. Otherwise rolling
// from one key to the other would throw the piece back as the fingers lift.
void AutoRepeat::remove_released_keys(const Keyboard& keyboard, Ms now, const RepeatRates& rates) {
  const std::optional<Action> old_direction = held_direction();
  std::erase_if(held_keys_, [&](const HeldKey& held) { return !keyboard.is_down(held.code); });
  if (held_direction() != old_direction)
    next_shift_time_ = held_direction() ? now + rates.das : kNoTime;
}

void AutoRepeat::delay_repeats_until(Ms time) {
  if (held_direction())
    next_shift_time_ = next_shift_time_ == kNoTime ? time : std::max(next_shift_time_, time);
  next_drop_time_ = std::max(next_drop_time_, to_gravity_units(time));
  instant_drop_active_ = false;
}

Ms AutoRepeat::next_repeat_time() const {
  if (!soft_drop_held() || instant_drop_active_) return next_shift_time_;
  const auto drop_time_rounded_up =
      static_cast<Ms>((next_drop_time_ + kUnitsPerMs - 1) / kUnitsPerMs);
  return std::min(next_shift_time_, drop_time_rounded_up);
}

std::vector<Action> AutoRepeat::take_repeats(Ms now, const RepeatRates& rates) {
  std::vector<Action> actions;
  const std::optional<Action> direction = held_direction();
  if (direction && (next_shift_time_ <= now || next_shift_time_ == kNoTime)) {
    if (rates.arr == 0) {
      actions.push_back(direction == Action::Left ? Action::LeftWall : Action::RightWall);
      next_shift_time_ = kNoTime;
    } else {
      actions.push_back(*direction);
      next_shift_time_ = now + rates.arr;
    }
  }

  if (!soft_drop_held()) return actions;
  const int interval = soft_drop_interval(rates);
  const std::int64_t now_in_units = to_gravity_units(now);
  const bool drop_is_due = next_drop_time_ <= now_in_units;
  instant_drop_active_ = drop_is_due && interval == 0;
  if (instant_drop_active_) {
    actions.push_back(Action::Floor);
    next_drop_time_ = now_in_units;
  } else if (drop_is_due) {
    actions.push_back(Action::SoftDrop);
    // A fraction of a millisecond carries over to the next step, but a longer delay is not made up.
    next_drop_time_ = std::max(next_drop_time_, now_in_units - kUnitsPerMs + 1) + interval;
  }
  return actions;
}

std::optional<Action> AutoRepeat::held_direction() const {
  const auto latest = std::find_if(held_keys_.rbegin(), held_keys_.rend(), [](const HeldKey& held) {
    return is_left_or_right(held.action);
  });
  if (latest == held_keys_.rend()) return std::nullopt;
  return latest->action;
}

bool AutoRepeat::soft_drop_held() const {
  return std::any_of(held_keys_.begin(), held_keys_.end(),
                     [](const HeldKey& held) { return held.action == Action::SoftDrop; });
}

}  // namespace blocks
