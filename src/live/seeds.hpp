// Where each new game's seed comes from.
#pragma once

#include "game/setup.hpp"

namespace blocks {

// With the seed from the command line if there is one, and else a fresh one.
Setup seeded(Setup setup, std::optional<std::uint64_t> fixed);

}  // namespace blocks
