#include "view/controls.hpp"

#include "game/game_pad.hpp"
#include "game/rule_sets.hpp"

namespace blocks {
namespace {

// Adds a key hint, unless `keys` is blank because the action is unbound.
void add_key_hint(TextRows& rows, const std::string& keys, const char* meaning) {
  if (!trimmed(keys).empty()) rows.push_back(key_row(std::string(trimmed(keys)), meaning));
}

}  // namespace

bool can_use(Action action, const Rules& rules) {
  return !rules.game->buttons || ActionSet(kButtons).has(action);
}

TextRows piece_controls(const Bindings& bindings, KeySet key_set, const Rules& rules) {
  const auto key = [&](Action action) {
    return can_use(action, rules) ? bindings.label(command_for(action), key_set) : "";
  };
  TextRows rows;
  add_key_hint(rows, key(Action::Left) + " " + key(Action::Right), "move");
  add_key_hint(rows, key(Action::Clockwise) + " " + key(Action::Counterclockwise), "rotate");
  add_key_hint(rows, key(Action::SoftDrop), "soft drop");
  add_key_hint(rows, key(Action::HardDrop), "hard drop");
  if (rules.hold) add_key_hint(rows, key(Action::Hold), "hold");
  add_key_hint(rows, key(Action::LeftWall) + " " + key(Action::RightWall), "to wall");
  return rows;
}

TextRows extra_controls(const Bindings& bindings, const Rules& rules) {
  TextRows rows;
  if (can_use(Action::Floor, rules))
    add_key_hint(rows, bindings.label(command_for(Action::Floor)), "to floor");
  if (rules.half_turn)
    add_key_hint(rows, bindings.label(command_for(Action::HalfTurn)), "rotate 180");
  return rows;
}

TextRows game_controls(const Bindings& bindings, const Mode& mode, const Settings& settings) {
  TextRows rows;
  add_key_hint(rows, bindings.label(Command::Pause), "pause");
  if (mode.undo) {
    add_key_hint(rows, bindings.label(Command::Undo), "undo");
    add_key_hint(rows, bindings.label(Command::Redo), "redo");
    add_key_hint(rows, bindings.label(Command::Hint), "hint");
    add_key_hint(rows, bindings.label(Command::Edit), "edit");
    add_key_hint(rows, bindings.label(Command::Copy), "copy");
  }
  add_key_hint(rows, bindings.label(Command::Restart), "restart");
  add_key_hint(rows, bindings.label(Command::Sound), settings.sound ? "sound on" : "sound off");
  add_key_hint(rows, bindings.label(Command::Help), "help");
  add_key_hint(rows, bindings.label(Command::Quit), "quit");
  return rows;
}

TextRows lesson_controls(const Bindings& bindings, const Keys& actions) {
  // The names are in the order of the Action enum.
  constexpr std::array<const char*, kActions> kActionLabels = {
      "move left",  "move right", "to left wall", "to right wall", "rotate right", "rotate left",
      "rotate 180", "soft drop",  "to floor",     "hard drop",     "hold"};
  TextRows rows;
  for (const Action action : actions)
    add_key_hint(rows, bindings.label(command_for(action)),
                 kActionLabels[static_cast<int>(action)]);
  for (TextRow& row : rows) row.first_tone = Tone::Accent;
  return rows;
}

}  // namespace blocks
