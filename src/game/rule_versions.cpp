#include "game/rule_versions.hpp"

#include <vector>

#include "base/text.hpp"

namespace blocks {
namespace {

// Each is written as its difference from the version after it.
std::vector<Rules> retired_versions() {
  std::vector<Rules> all;
  for (const char* name : {"modern", "guideline", "retro", "arcade"}) {
    Rules first = row_named(rule_sets(), name);
    first.version = 1;
    first.most_lifts = kMostInt;
    all.push_back(first);
  }
  return all;
}

}  // namespace

const Rules* find_rules(std::string_view name, int version) {
  static const std::vector<Rules> retired = retired_versions();
  const Rules* current = find_row(rule_sets(), name);
  if (current != nullptr && current->version == version) return current;
  for (const Rules& rules : retired) {
    if (rules.name == name && rules.version == version) return &rules;
  }
  return nullptr;
}

const Rules& current_version_of(const Rules& rules) { return row_named(rule_sets(), rules.name); }

}  // namespace blocks
