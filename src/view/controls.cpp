#include "view/controls.hpp"

namespace blocks {
namespace {

// A row for the keys that there are, and none if there are none.
void add_row(TextRows& rows, const std::string& keys, const char* meaning) {
  if (!trimmed(keys).empty()) rows.push_back(key_row(std::string(trimmed(keys)), meaning));
}

}  // namespace

TextRows piece_controls(const Bindings& bindings, KeySet set, const Rules& rules) {
  const auto key = [&](Action action) { return bindings.label(command_for(action), set); };
  TextRows rows;
  add_row(rows, key(Action::Left) + " " + key(Action::Right), "move");
  add_row(rows, key(Action::Clockwise) + " " + key(Action::Counterclockwise), "turn");
  add_row(rows, key(Action::SoftDrop), "soft drop");
  add_row(rows, key(Action::HardDrop), "hard drop");
  if (rules.hold) add_row(rows, key(Action::Hold), "hold");
  add_row(rows, key(Action::LeftWall) + " " + key(Action::RightWall), "to wall");
  return rows;
}

TextRows game_controls(const Bindings& bindings, const Mode& mode, const Settings& settings) {
  TextRows rows;
  add_row(rows, bindings.label(Command::Pause), "pause");
  if (mode.undo) {
    add_row(rows, bindings.label(Command::Undo), "undo");
    add_row(rows, bindings.label(Command::Redo), "redo");
    add_row(rows, bindings.label(Command::Hint), "hint");
    add_row(rows, bindings.label(Command::Edit), "edit");
    add_row(rows, bindings.label(Command::Copy), "copy");
  }
  add_row(rows, bindings.label(Command::Restart), "restart");
  add_row(rows, bindings.label(Command::Sound), settings.sound ? "sound on" : "sound off");
  add_row(rows, bindings.label(Command::Help), "help");
  add_row(rows, bindings.label(Command::Quit), "quit");
  return rows;
}

TextRows taught_controls(const Bindings& bindings, const Keys& actions) {
  constexpr std::array<const char*, kActions> kMeanings = {
      "left",     "right", "left wall", "right wall", "turn", "turn back",
      "turn 180", "lower", "to floor",  "drop",       "hold"};
  TextRows rows;
  for (const Action action : actions)
    add_row(rows, bindings.label(command_for(action)), kMeanings[static_cast<int>(action)]);
  for (TextRow& row : rows) row.first_tone = Tone::Accent;
  return rows;
}

TextRows rarer_controls(const Bindings& bindings, const Rules& rules) {
  TextRows rows;
  add_row(rows, bindings.label(command_for(Action::Floor)), "to floor");
  if (rules.half_turn) add_row(rows, bindings.label(command_for(Action::HalfTurn)), "turn 180");
  return rows;
}

}  // namespace blocks
