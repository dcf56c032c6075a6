#include "screens/position_keys.hpp"

#include "formats/fumen_conversion.hpp"

namespace blocks {

bool is_position_key(const Keystroke& key) {
  return key.is(Command::Sandbox) || key.is(Command::Edit) || key.is(Command::Copy);
}

void take_position_key(AppContext& app, const Keystroke& key, const Match& match,
                       QueueExtent extent) {
  const Rules& rules = *match.setup().rules;
  const StartPosition position = snapshot_position(match, extent);
  if (key.is(Command::Sandbox)) open_sandbox(app, rules, position);
  if (key.is(Command::Edit)) open_editor(app, EditorState{&rules, position});
  if (key.is(Command::Copy)) app.copy_fumen("position", [&] { return fumen_of(rules, position); });
}

TextRows position_key_rows(const Bindings& bindings) {
  TextRows rows = {key_row(bindings.label(Command::Sandbox), "sandbox"),
                   key_row(bindings.label(Command::Edit), "edit"),
                   key_row(bindings.label(Command::Copy), "copy")};
  std::erase_if(rows, [](const TextRow& row) { return trimmed(row.first).empty(); });
  return rows;
}

}  // namespace blocks
