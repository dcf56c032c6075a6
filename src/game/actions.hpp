// Lists and sets of the engine's actions, and tests for the kind of an action.
#pragma once

#include <vector>

#include "engine.hpp"

namespace blocks {

// Keys is a sequence of key presses, each given as the action that it performs.
using Keys = std::vector<Action>;

constexpr bool is_rotation(Action action) {
  return action == Action::Clockwise || action == Action::Counterclockwise ||
         action == Action::HalfTurn;
}

// These are the actions that count for finesse. When two key sequences are equally short, the
// game recommends the sequence whose actions come earlier in this list.
constexpr std::array kShiftsAndRotations = {
    Action::Clockwise, Action::Counterclockwise, Action::HalfTurn, Action::Left,
    Action::Right,     Action::LeftWall,         Action::RightWall};

class ActionSet {
 public:
  constexpr ActionSet() = default;
  constexpr explicit ActionSet(std::span<const Action> actions) {
    for (const Action action : actions) add(action);
  }
  constexpr void add(Action action) { bits_ |= 1U << static_cast<int>(action); }
  constexpr void set(Action action, bool present) {
    bits_ &= ~(1U << static_cast<int>(action));
    if (present) add(action);
  }
  constexpr bool has(Action action) const { return (bits_ >> static_cast<int>(action) & 1) != 0; }
  bool operator==(const ActionSet&) const = default;

 private:
  std::uint32_t bits_ = 0;
};

constexpr bool is_shift_or_rotation(Action action) {
  return ActionSet(kShiftsAndRotations).has(action);
}

}  // namespace blocks
