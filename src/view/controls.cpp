#include "view/controls.hpp"

namespace blocks {

TextRows piece_controls(const Bindings& bindings, KeySet set, const Rules& rules) {
  const auto key = [&](Action action) { return bindings.label(command_for(action), set); };
  TextRows rows = {key_row(key(Action::Left) + " " + key(Action::Right), "move"),
                   key_row(key(Action::Clockwise) + " " + key(Action::Counterclockwise), "turn"),
                   key_row(key(Action::SoftDrop), "soft drop"),
                   key_row(key(Action::HardDrop), "hard drop")};
  if (rules.hold) rows.push_back(key_row(key(Action::Hold), "hold"));
  rows.push_back(key_row(key(Action::LeftWall) + " " + key(Action::RightWall), "to the wall"));
  return rows;
}

TextRows game_controls(const Settings& settings, const Mode& mode) {
  const auto key = [&](Command command) { return settings.bindings.label(command); };
  return {key_row(key(Command::Pause), "pause"),
          mode.undo ? key_row(key(Command::Undo) + " " + key(Command::Hint), "undo, hint")
                    : key_row(key(Command::Restart), "restart"),
          key_row(key(Command::Sound), settings.sound ? "sound on" : "sound off"),
          key_row(key(Command::Help), "help"), key_row(key(Command::Quit), "quit")};
}

}  // namespace blocks
