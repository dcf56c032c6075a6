#include "profile/handling.hpp"

#include <algorithm>

namespace blocks {
namespace {

struct HandlingValue {
  const Setting* setting;
  int value;
};

std::vector<HandlingValue> handling_values(const ImportedHandling& handling) {
  std::vector<HandlingValue> values;
  const auto add = [&](std::string_view name, std::optional<int> value) {
    const Setting* setting = find_setting(name);
    if (value) values.push_back({setting, std::clamp(*value, 0, setting->max)});
  };
  add("das", handling.das);
  add("arr", handling.arr);
  add("sdf", handling.soft_drop_factor);
  add("dcd", handling.das_cut_delay);
  return values;
}

}  // namespace

Settings with_handling(Settings settings, const ImportedHandling& handling) {
  for (const auto& [setting, value] : handling_values(handling))
    setting->field.write(settings, value);
  return settings;
}

bool has_value_for(const ImportedHandling& handling, const Setting& setting) {
  const std::vector<HandlingValue> values = handling_values(handling);
  return std::any_of(values.begin(), values.end(),
                     [&](const HandlingValue& value) { return value.setting == &setting; });
}

std::vector<const Setting*> changed_settings(const Settings& before, const Settings& after) {
  std::vector<const Setting*> changed;
  for (const Setting& setting : setting_table()) {
    if (setting.get(before) != setting.get(after)) changed.push_back(&setting);
  }
  return changed;
}

std::string handling_text(const ImportedHandling& handling) {
  std::string text;
  for (const auto& [setting, value] : handling_values(handling))
    text += (text.empty() ? "" : ", ") + setting->name + " " + std::to_string(value);
  return text;
}

}  // namespace blocks
