// Sums up a player's times, and writes a time as the review shows it.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "game/game.hpp"

namespace blocks {

// Returns the time that this share of the times stay within, or 0 if there are none.
Ms percentile_of(std::vector<Ms> times, int percent);
inline Ms median_of(std::vector<Ms> times) { return percentile_of(std::move(times), 50); }

// Returns the shortest wait that counts as a pause for a player with this median wait.
Ms shortest_pause(Ms median_wait);

// Returns text such as "1.2 s". It rounds to tenths of a second, but never down to zero.
std::string lost_time_text(std::int64_t time);

}  // namespace blocks
