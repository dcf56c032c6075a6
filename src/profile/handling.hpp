// Turns the handling in another game's replay into changes to the player's settings.
#pragma once

#include "formats/imported.hpp"
#include "profile/settings.hpp"

namespace blocks {

// Sets the values that the replay has, each within the range of its setting.
Settings with_handling(Settings settings, const ImportedHandling& handling);

bool has_value_for(const ImportedHandling& handling, const Setting& setting);

// Returns the settings whose values differ.
std::vector<const Setting*> changed_settings(const Settings& before, const Settings& after);

// Returns text such as "das 100, arr 0, sdf 0", with the values that the replay has.
std::string handling_text(const ImportedHandling& handling);

}  // namespace blocks
