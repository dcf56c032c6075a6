// Rule sets by name and version. The engine's table has only the current ones; those that an
// earlier release played by are kept here, for its replays and unfinished games.
#pragma once

#include "engine.hpp"

namespace blocks {

std::span<const Rules> retired_rule_sets();

// The rule set of that name as it was at a version. Null if there never was one.
const Rules* find_rules(std::string_view name, int version,
                        std::span<const Rules> current = rule_sets(),
                        std::span<const Rules> retired = retired_rule_sets());

}  // namespace blocks
