#include "game/attack.hpp"

#include <algorithm>

namespace blocks {

int attack_of(const Clear& clear) {
  constexpr std::array<int, 5> kPlain = {0, 0, 1, 2, 4};  // a mini spin sends no more
  constexpr std::array<int, 13> kCombo = {0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
  constexpr int kPerfect = 10;
  if (clear.lines == 0) return 0;
  const int base = clear.spin == Spin::Full ? 2 * clear.lines : kPlain[clear.lines];
  return (clear.perfect ? kPerfect : base) + (clear.back_to_back ? 1 : 0) +
         kCombo[std::min(clear.combo, 12)];
}

void IncomingGarbage::add(int rows, int hole, Ms now) {
  rows_.insert(rows_.end(), rows, Waiting{hole, now + kDelay});
}

int IncomingGarbage::cancel(int rows) {
  const int cancelled = std::min(rows, this->rows());
  rows_.erase(rows_.begin(), rows_.begin() + cancelled);
  return cancelled;
}

std::vector<int> IncomingGarbage::take_ready(Ms now) {
  std::vector<int> holes(std::min(ready(now), kMaxPerLock));
  for (std::size_t i = 0; i < holes.size(); ++i) holes[i] = rows_[i].hole;
  cancel(static_cast<int>(holes.size()));
  return holes;
}

int IncomingGarbage::ready(Ms now) const {
  return static_cast<int>(std::count_if(rows_.begin(), rows_.end(),
                                        [&](const Waiting& row) { return row.due <= now; }));
}

}  // namespace blocks
