// Which key does what. There is one set of keys for playing alone, and one for each of two players
// at one keyboard, who share the first set's keys for everything but the piece.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/actions.hpp"
#include "input/key.hpp"
#include "term.hpp"

namespace blocks {

// The engine's actions by the same numbers, and then the rest.
enum class Command {
  Pause = kActions,
  Restart,
  Sound,
  Hint,
  Undo,
  Redo,
  Sandbox,
  Edit,
  Copy,
  Help,
  Quit
};
constexpr int kCommands = static_cast<int>(Command::Quit) + 1;
constexpr Command command_for(Action action) { return static_cast<Command>(action); }
constexpr std::optional<Action> action_for(Command command) {
  return command < Command::Pause ? std::optional(static_cast<Action>(command)) : std::nullopt;
}

enum class KeySet { Solo, First, Second };

// What a key can be bound to.
struct Binding {
  KeySet set = KeySet::Solo;
  Command command = Command::Pause;
  bool operator==(const Binding&) const = default;
};

class Bindings {
 public:
  static constexpr std::size_t kMaxKeys = 6;  // for one command

  std::vector<KeyCode>& operator[](Binding binding);
  const std::vector<KeyCode>& operator[](Binding binding) const;

  std::optional<Binding> find(const Key& key, bool two_players) const;

  // Another binding that holds the key, and is in use at the same time as this one.
  std::optional<Binding> conflict(Binding binding, KeyCode code) const;

  // Gives a binding's keys to it alone, taking them from any that it conflicts with.
  void claim_keys(Binding binding);

  // Without releases, a terminal sends nothing for a modifier alone.
  Bindings usable_in_terminal(bool releases) const;
  ActionSet unbound(KeySet set, bool releases) const;  // the shifts and turns with no such key
  ActionSet unbound_in_solo(bool releases) const;      // with hold and the soft drop, for a hint

  // The first key's label. Empty if there is none.
  std::string label(Command command, KeySet set = KeySet::Solo) const;

 private:
  std::optional<Binding> holder(KeyCode code, bool two_players,
                                std::optional<Binding> except) const;

  std::array<std::array<std::vector<KeyCode>, kCommands>, 3> keys_;
};

// A key with its moment and its meaning. The App looks the meaning up once, for all who get it.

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
