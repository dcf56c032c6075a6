// What makes a setup a new game's, even if it was copied from an old one.
#pragma once

#include "game/setup.hpp"

namespace blocks {

std::uint64_t fresh_seed();

// Under today's rules, with the seed from the command line if there is one, and else a fresh one.
Setup dealt_anew(Setup setup, std::optional<std::uint64_t> fixed);

}  // namespace blocks
