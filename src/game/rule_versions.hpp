// Rule sets by name and version. The engine's table has only the current ones; those that an
// earlier release played by are kept here, for its replays and unfinished games.
#pragma once

#include "engine.hpp"

namespace blocks {

const Rules* find_rules(std::string_view name, int version);  // null if there never was one
const Rules& current_version_of(const Rules& rules);

}  // namespace blocks
