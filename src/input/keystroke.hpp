// A key with its moment and its meaning. The App looks the meaning up once, for all who get it.
#pragma once

#include "input/bindings.hpp"
#include "term.hpp"

namespace blocks {

struct Keystroke : Key {
  Micros time = 0;
  std::optional<Binding> binding{};

  bool is(Command command) const { return binding && binding->command == command; }
  std::optional<Action> action() const {
    return binding ? action_for(binding->command) : std::nullopt;
  }

  // In a menu the player's own movement keys work as arrows.
  KeyCode menu_code() const {
    if (text == 0) return code;
    if (action() == Action::Left) return keys::kLeft;
    if (action() == Action::Right) return keys::kRight;
    if (action() == Action::Clockwise) return keys::kUp;
    return action() == Action::SoftDrop ? KeyCode{keys::kDown} : code;
  }
};

}  // namespace blocks
