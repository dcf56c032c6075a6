#include "game/rule_versions.hpp"

namespace blocks {

std::span<const Rules> retired_rule_sets() { return {}; }

const Rules* find_rules(std::string_view name, int version, std::span<const Rules> current,
                        std::span<const Rules> retired) {
  for (const std::span<const Rules> table : {current, retired}) {
    for (const Rules& rules : table) {
      if (rules.name == name && rules.version == version) return &rules;
    }
  }
  return nullptr;
}

}  // namespace blocks
