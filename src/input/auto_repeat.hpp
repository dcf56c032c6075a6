// Auto-repeat for held keys: DAS, ARR and soft drop. All times are on the game's clock.
#pragma once

#include <vector>

#include "game/setup.hpp"
#include "input/keyboard.hpp"

namespace blocks {

struct RepeatRates {
  // DAS is the delay from a press of left or right to its first repeat.
  Ms das = 0;
  // ARR is the time between repeats. With 0 the piece goes straight to the wall.
  Ms arr = 0;
  // Soft drop is this many times faster than gravity. With 0 the piece goes straight to the floor.
  int soft_drop_factor = 0;
  // This is the time that gravity takes for one row, in the engine's gravity units.
  int gravity_period = 0;
};

// AutoRepeat tracks the left, right and soft drop keys that one player holds, and produces their
// repeats.
class AutoRepeat {
 public:
  // Starts to track a key. The caller applies the press itself, so this schedules only the repeats.
  void press(KeyCode code, Action action, Ms now, const RepeatRates& rates);

  // Stops tracking the keys that `keyboard` no longer reports as down.
  void remove_released_keys(const Keyboard& keyboard, Ms now, const RepeatRates& rates);

  // Stops the keys that are now held from repeating before `time`.
  void delay_repeats_until(Ms time);

  bool any_key_held() const { return !held_keys_.empty(); }

  // Returns true while an instant soft drop is keeping the piece on the floor.
  bool instant_soft_drop_active() const { return soft_drop_held() && instant_drop_active_; }

  // Returns the time of the next timed repeat, or kNoTime if there is none.
  Ms next_repeat_time() const;

  // Returns the repeats that are due, and schedules the next. A move to the wall or to the floor is
  // returned by every call, so call this again whenever the piece may have changed.
  std::vector<Action> take_repeats(Ms now, const RepeatRates& rates);

 private:
  struct HeldKey {
    KeyCode code;
    Action action;
  };

  // Returns Left or Right. If both are held, the one that was pressed last wins.
  std::optional<Action> held_direction() const;
  bool soft_drop_held() const;

  // The keys are in the order in which they were pressed.
  std::vector<HeldKey> held_keys_;
  // This is kNoTime when no direction is held, and when DAS is charged and ARR is 0.
  Ms next_shift_time_ = kNoTime;
  // This is in gravity units, because the time for one row is rarely a whole millisecond.
  std::int64_t next_drop_time_ = 0;
  bool instant_drop_active_ = false;
};

}  // namespace blocks
