// A Memo is a hash table that caches yes-or-no answers for searches.
//
// The table grows as it fills, up to a memory limit. Each key has one slot, so a new answer can
// evict an older one. Keys are compared in full, so a cached answer is never wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace blocks {

class Memo {
 public:
  // `first` must not be 0, which marks an empty slot, and must leave its top bit clear, because a
  // slot stores the answer there.
  struct Key {
    std::uint64_t first = 0;
    std::uint64_t second = 0;
  };

  explicit Memo(std::size_t max_bytes) : max_slots_(max_bytes / sizeof(Key)) {}

  std::optional<bool> find(Key key) const {
    const Key& slot = slots_[index_of(key)];
    if ((slot.first & ~kAnswerBit) != key.first || slot.second != key.second) return std::nullopt;
    return (slot.first & kAnswerBit) != 0;
  }

  // Caches an answer, and returns that answer.
  bool store(Key key, bool answer) {
    ++store_count_;
    if (store_count_ > slots_.size() && 2 * slots_.size() <= max_slots_) grow();
    slots_[index_of(key)] = {answer ? key.first | kAnswerBit : key.first, key.second};
    return answer;
  }

 private:
  static constexpr std::uint64_t kAnswerBit = std::uint64_t{1} << 63;
  // The number of slots is always a power of two.
  static constexpr std::size_t kInitialSlots = 1024;

  std::size_t index_of(Key key) const {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = key.first * kGoldenRatio + key.second;
    hash = (hash ^ hash >> 29) * kGoldenRatio;
    return static_cast<std::size_t>(hash >> 32) & (slots_.size() - 1);
  }

  void grow() {
    const std::vector<Key> old_slots = std::move(slots_);
    slots_ = std::vector<Key>(2 * old_slots.size());
    for (const Key& slot : old_slots) {
      if (slot.first != 0) slots_[index_of({slot.first & ~kAnswerBit, slot.second})] = slot;
    }
  }

  std::size_t max_slots_;
  std::size_t store_count_ = 0;
  std::vector<Key> slots_ = std::vector<Key>(kInitialSlots);
};

}  // namespace blocks
