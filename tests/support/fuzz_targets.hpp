// Everything that reads outside bytes, with what must hold whatever those are.
#pragma once

#include <string_view>

namespace blocks {

// Tries the bytes as keys, a config file, a score file and a replay. Returns what went wrong.
std::string_view fuzz(std::string_view bytes);

}  // namespace blocks
