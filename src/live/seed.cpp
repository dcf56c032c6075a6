#include "live/seed.hpp"

#include <unistd.h>

#include <ctime>

#include "formats/fields.hpp"
#include "game/rule_sets.hpp"
#include "term.hpp"

namespace blocks {

std::uint64_t random_seed() {
  constexpr int kSeedLimit = 1'000'000'000;
  // The process id and two clocks are shifted apart, so that no two runs start from the same state.
  static Random random((static_cast<std::uint64_t>(getpid()) << 40) +
                       (static_cast<std::uint64_t>(std::time(nullptr)) << 20) + clock_now());
  return random.below(kSeedLimit);
}

Setup with_new_seed(Setup setup, std::optional<std::uint64_t> fixed_seed) {
  setup.rules = &current_version_of(*setup.rules);
  setup.source.reset();
  setup.seed = fixed_seed ? *fixed_seed : random_seed();
  return with_queue_dealt(setup);
}

}  // namespace blocks
