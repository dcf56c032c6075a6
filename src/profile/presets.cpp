#include "profile/presets.hpp"

#include <algorithm>

namespace blocks {
namespace {

std::string_view preset_value(const Preset& preset, const Setting& setting) {
  for (const auto& [name, value] : preset.values) {
    if (name == setting.name) return value;
  }
  return setting.default_value;
}

}  // namespace

// Many terminals do not report Shift and Ctrl, so each follows a key that all terminals report. The
// right Ctrl key stays unbound, so that Ctrl-C can still be typed during a game.
std::span<const Preset> presets() {
  // clang-format off
  static const std::vector<Preset> table = {
      {"blocks", "blocks", {}},
      {"tetrio", "TETR.IO",
       {{"das", "167"}, {"arr", "33"}, {"sdf", "6"}, {"dcd", "0"},
        {"key-left", "left"}, {"key-right", "right"}, {"key-soft-drop", "down"},
        {"key-cw", "up x"}, {"key-ccw", "z left-ctrl"}, {"key-180", "a"},
        {"key-hold", "c left-shift right-shift"}}},
      {"jstris", "Jstris",
       {{"das", "133"}, {"arr", "10"},
        {"key-left", "left"}, {"key-right", "right"}, {"key-soft-drop", "down"},
        {"key-cw", "up"}, {"key-180", "a"}, {"key-restart", "r f4"}}},
  };
  // clang-format on
  return table;
}

const Preset* find_preset(std::string_view name) {
  const std::string wanted = lowercased(name);
  for (const Preset& preset : presets()) {
    if (wanted == preset.name || wanted == lowercased(preset.label)) return &preset;
  }
  return nullptr;
}

std::string not_a_preset(std::string_view name) {
  return in_quotes(name) + " is not one of " + joined(names_of(presets()), ", ");
}

bool is_part_of_preset(const Setting& setting) {
  return !setting.advanced || setting.binding == Binding{KeySet::Solo, Command::Restart};
}

void Preset::apply(Settings& settings) const {
  const Bindings before = settings.bindings;
  for (const Setting& setting : setting_table()) {
    if (!is_part_of_preset(setting)) continue;
    setting.set(settings, preset_value(*this, setting));
    if (setting.kind == Setting::Kind::KeyList) settings.bindings.claim_keys(setting.binding);
  }
  restore_displaced_keys(settings.bindings, before);
}

bool Preset::matches(const Settings& settings) const {
  const auto table = setting_table();
  return std::all_of(table.begin(), table.end(), [&](const Setting& setting) {
    return !is_part_of_preset(setting) || setting.get(settings) == preset_value(*this, setting);
  });
}

}  // namespace blocks
