// The version number of this release. `make dist` and the man page read it from here.
#pragma once

#include <string_view>

namespace blocks {

constexpr std::string_view kVersion = "1.2.0";

}  // namespace blocks
