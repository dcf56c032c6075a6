// Chooses the seed of a new game.
#pragma once

#include "game/setup.hpp"

namespace blocks {

// Returns a seed that is short enough to read off the results screen and type in again.
std::uint64_t random_seed();

// Prepares a setup for a new game, even if it was copied from an old one. The game gets the current
// version of its rules, and a random seed unless the command line gave a `fixed_seed`.
Setup with_new_seed(Setup setup, std::optional<std::uint64_t> fixed_seed);

}  // namespace blocks
