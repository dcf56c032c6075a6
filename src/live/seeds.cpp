#include "live/seeds.hpp"

#include <unistd.h>

#include <ctime>

#include "formats/fields.hpp"
#include "game/rule_versions.hpp"
#include "term.hpp"

namespace blocks {

std::uint64_t fresh_seed() {
  constexpr int kSeeds = 1'000'000'000;  // short enough to read off the results and type in again
  static Random random((std::uint64_t{1} << 40) * getpid() +
                       (std::uint64_t{1} << 20) * std::time(nullptr) + clock_now());
  return random.below(kSeeds);
}

Setup dealt_anew(Setup setup, std::optional<std::uint64_t> fixed) {
  setup.rules = &current_version_of(*setup.rules);
  setup.seed = fixed ? *fixed : fresh_seed();
  return with_queue_dealt(setup);
}

}  // namespace blocks
