#include "coach/times.hpp"

#include <algorithm>

namespace blocks {

Ms percentile_of(std::vector<Ms> times, int percent) {
  if (times.empty()) return 0;
  const auto chosen = times.begin() + (std::ssize(times) - 1) * percent / 100;
  std::nth_element(times.begin(), chosen, times.end());
  return *chosen;
}

Ms shortest_pause(Ms median_wait) {
  // A wait counts as a pause if it is both this multiple of the median wait and this much longer.
  constexpr int kMinPauseFactor = 3;
  constexpr Ms kMinPauseExcess = 700;
  return std::max(kMinPauseFactor * median_wait, median_wait + kMinPauseExcess);
}

std::string lost_time_text(std::int64_t time) {
  const std::int64_t tenths = std::max<std::int64_t>((time + 50) / 100, 1);
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " s";
}

}  // namespace blocks
