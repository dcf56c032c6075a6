#include "game/attack.hpp"

#include <algorithm>

namespace blocks {

int attack_of(const Rules& rules, const Clear& clear, Ms time) {
  if (clear.lines == 0) return 0;
  int rows = 0;
  for (const int attack : rules.game->attacks(clear, time)) rows += attack;
  return rows;
}

void IncomingGarbage::add(int rows, int hole, Ms ready_time) {
  rows_.insert(rows_.end(), rows, Row{hole, ready_time});
}

int IncomingGarbage::cancel(int rows) {
  const int cancelled = std::min(rows, this->rows());
  rows_.erase(rows_.begin(), rows_.begin() + cancelled);
  return cancelled;
}

std::vector<int> IncomingGarbage::take_ready(Ms now, int max_rows) {
  const int count = std::min(ready_rows(now), max_rows);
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
