// A replay as an asciicast v2 recording: the same drawing as on screen, at 80x24.
#pragma once

#include <functional>
#include <string_view>

#include "formats/replay.hpp"
#include "profile/settings.hpp"

namespace blocks {

void export_asciicast(const Replay& replay, const Settings& settings,
                      const std::function<void(std::string_view)>& write);

bool is_our_asciicast(std::string_view start);  // going by its first line

}  // namespace blocks
