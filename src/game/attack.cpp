#include "game/attack.hpp"

#include <algorithm>

namespace blocks {

int attack_of(const Clear& clear) {
  constexpr std::array kAttackByLines = {0, 0, 1, 2, 4};
  constexpr std::array kComboBonus = {0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
  constexpr int kMaxCombo = kComboBonus.size() - 1;
  constexpr int kPerfectClearAttack = 10;
  if (clear.lines == 0) return 0;

  // A mini T-spin sends as much as a clear without a spin.
  int attack = clear.spin == Spin::Full ? 2 * clear.lines : kAttackByLines[clear.lines];
  if (clear.perfect) attack = kPerfectClearAttack;
  if (clear.back_to_back) ++attack;
  return attack + kComboBonus[std::min(clear.combo, kMaxCombo)];
}

void IncomingGarbage::add(int rows, int hole, Ms now) {
  rows_.insert(rows_.end(), rows, Row{hole, now + kDelay});
}

int IncomingGarbage::cancel(int rows) {
  const int cancelled = std::min(rows, this->rows());
  rows_.erase(rows_.begin(), rows_.begin() + cancelled);
  return cancelled;
}

std::vector<int> IncomingGarbage::take_ready(Ms now) {
  const int count = std::min(ready_rows(now), kMaxRowsPerLock);
  std::vector<int> holes(count);
  for (int i = 0; i < count; ++i) holes[i] = rows_[i].hole;
  rows_.erase(rows_.begin(), rows_.begin() + count);
  return holes;
}

int IncomingGarbage::ready_rows(Ms now) const {
  const auto is_ready = [&](const Row& row) { return row.ready_time <= now; };
  return static_cast<int>(std::count_if(rows_.begin(), rows_.end(), is_ready));
}

}  // namespace blocks
