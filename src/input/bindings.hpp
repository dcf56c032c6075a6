// Key bindings. There is one set of keys for solo play, and one for each of two players who share a
// keyboard. Commands that do not move the piece, such as pause, always use the solo set.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/actions.hpp"
#include "input/key.hpp"
#include "term.hpp"

namespace blocks {

// A Command is anything that a key can do. The values below Pause are the engine's Actions, with
// the same numbers.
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
  Target,
  Help,
  Quit
};
constexpr int kCommandCount = static_cast<int>(Command::Quit) + 1;

constexpr Command command_for(Action action) { return static_cast<Command>(action); }
constexpr std::optional<Action> action_for(Command command) {
  if (command >= Command::Pause) return std::nullopt;
  return static_cast<Action>(command);
}

enum class KeySet { Solo, Player1, Player2 };

// A Binding identifies what a key is bound to: one command in one key set.
struct Binding {
  KeySet set = KeySet::Solo;
  Command command = Command::Pause;
  bool operator==(const Binding&) const = default;
};

// Bindings holds the list of keys for every command in every key set.
class Bindings {
 public:
  static constexpr std::size_t kMaxKeysPerCommand = 6;

  std::vector<KeyCode>& operator[](Binding binding);
  const std::vector<KeyCode>& operator[](Binding binding) const;

  // Returns what `key` is bound to, in solo play or with two players at the keyboard.
  std::optional<Binding> find(const Key& key, bool two_players) const;

  // Returns nothing unless the key controls the piece of the player who has this key set.
  std::optional<Action> action_of(const Key& key, KeySet set) const;

  // Returns another binding that uses `code` and can be active at the same time as `binding`.
  std::optional<Binding> find_conflict(Binding binding, KeyCode code) const;

  // Removes the keys of `binding` from every binding that conflicts with it.
  void claim_keys(Binding binding);

  // Returns a copy without the keys that the terminal cannot send. A terminal that does not report
  // key releases sends nothing for Shift, Ctrl or Alt alone.
  Bindings usable_in_terminal(bool reports_releases) const;

  // Returns the shifts and rotations that have no key. Finesse is judged without them.
  ActionSet unbound(KeySet set) const;

  // Returns the solo actions that a hint must not use. This adds hold and soft drop to unbound() if
  // they have no key.
  ActionSet unbound_for_hints() const;

  // Returns the on-screen label of the command's first key, or "" if it has no key.
  std::string label(Command command, KeySet set = KeySet::Solo) const;

 private:
  std::optional<Binding> find_code(KeyCode code, bool two_players,
                                   std::optional<Binding> ignored = std::nullopt) const;

  // This is indexed by KeySet, and then by Command.
  std::array<std::array<std::vector<KeyCode>, kCommandCount>, 3> keys_;
};

// A Keystroke is a key event with its time and its binding. The App looks up the binding once, and
// passes the Keystroke to the screens.
struct Keystroke : Key {
  Micros time = 0;
  std::optional<Binding> binding{};

  bool is(Command command) const { return binding && binding->command == command; }
  std::optional<Action> action() const {
    return binding ? action_for(binding->command) : std::nullopt;
  }

  // Returns the key as a menu sees it: letters that the player moves the piece with act as arrows.
  KeyCode menu_code() const {
    if (text == 0) return code;
    if (action() == Action::Left) return keys::kLeft;
    if (action() == Action::Right) return keys::kRight;
    if (action() == Action::Clockwise) return keys::kUp;
    if (action() == Action::SoftDrop) return keys::kDown;
    return code;
  }
};

}  // namespace blocks
