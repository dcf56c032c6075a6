// The default keys and handling of blocks and of other games, which a player can adopt in one step.
#pragma once

#include "profile/settings.hpp"

namespace blocks {

struct Preset {
  // `--preset` and the config file use the name, and the menu shows the label.
  std::string_view name;
  std::string_view label;
  // Each entry is a setting's name and its value. The preset's other settings get their defaults.
  std::vector<std::pair<std::string_view, std::string_view>> values;

  // Changes every setting that is part of a preset. Another command that had one of the preset's
  // keys loses it, and gets its default keys back if it then has none.
  void apply(Settings& settings) const;
  bool matches(const Settings& settings) const;
};

std::span<const Preset> presets();

// Accepts a name or a label in any letter case. Returns null if there is no such preset.
const Preset* find_preset(std::string_view name);
// Returns the error message for a name that find_preset() does not know.
std::string not_a_preset(std::string_view name);

// Returns true for the settings that every preset decides.
bool is_part_of_preset(const Setting& setting);

}  // namespace blocks
