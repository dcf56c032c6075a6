// blocks solve: a perfect clear for one queue, or the share of a pattern's queues that have one.
#pragma once

#include "cli/options.hpp"

namespace blocks {

// What to print. On a terminal, a long search shows its progress on stderr meanwhile.
std::string solve(const CommandLine& line);

}  // namespace blocks
