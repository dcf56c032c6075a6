// TETR.IO's attack, score and levels, and the totals that its files record.
#pragma once

#include "formats/tetrio_options.hpp"
#include "game/rule_sets.hpp"

namespace blocks::tetrio {

struct Totals {
  int pieces = 0;
  int lines = 0;
  int holds = 0;
  // Both counters are 1 after the first such clear, which is one more than the screen shows.
  int combo = 0;
  int back_to_back = 0;
  int top_combo = 0;
  int top_back_to_back = 0;
  // This counts the locks by their Spin, and then by their lines.
  std::array<std::array<int, 5>, 3> locks{};
  int perfect_clears = 0;
  std::int64_t attack = 0;
  std::int64_t sent = 0;
  int garbage_lines = 0;
  std::int64_t score = 0;
  int level = 1;
  int lines_in_level = 0;
};

// Adds a lock to the totals, and returns its attacks in the order in which they cancel garbage.
// The caller counts the attack and the rows sent.
Attacks score_lock(const Options& options, double multiplier, const Clear& clear, Totals& totals);

// Returns the gravity of a level of Blitz, in rows a frame.
double level_gravity(const Options& options, int level);

}  // namespace blocks::tetrio
