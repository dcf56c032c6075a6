#include "game/attack_log.hpp"

#include <algorithm>

namespace blocks {

Attack AttackLog::send(int distance, int rows) {
  // An attack is in flight for a few seconds at most, so only the latest can still be crossed.
  constexpr std::size_t kMaxUnacknowledged = 64;
  if (unacknowledged_.size() == kMaxUnacknowledged) unacknowledged_.erase(unacknowledged_.begin());
  unacknowledged_.push_back({distance, ++sent_count_, rows});
  last_target_ = distance;
  return {.rows = rows, .number = sent_count_, .acknowledged = received_[distance]};
}

int AttackLog::receive(const Attack& attack, bool crossing_cancels) {
  received_[attack.from] = attack.number;
  last_attacker_ = attack.from;
  std::erase_if(unacknowledged_, [&](const Unacknowledged& own) {
    return own.distance == attack.from && own.number <= attack.acknowledged;
  });
  int rows = attack.rows;
  for (Unacknowledged& own : unacknowledged_) {
    if (!crossing_cancels || own.distance != attack.from) continue;
    const int cancelled = std::min(rows, own.rows);
    rows -= cancelled;
    own.rows -= cancelled;
  }
  return rows;
}

}  // namespace blocks
