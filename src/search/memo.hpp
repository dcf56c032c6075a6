// Remembers answers of yes or no, by a key of two words. It grows as it fills, up to a limit, and a
// new answer may push out an old one. It never gives a wrong one.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace blocks {

class Memo {
 public:
  struct Key {
    std::uint64_t first = 0;  // never 0, and below 2 to the 63rd
    std::uint64_t second = 0;
  };

  explicit Memo(std::size_t most_bytes) : most_(most_bytes / sizeof(Key)) {}

  std::optional<bool> find(Key key) const {
    const Key& kept = slots_[slot_of(key)];
    if ((kept.first & ~kYes) != key.first || kept.second != key.second) return std::nullopt;
    return (kept.first & kYes) != 0;
  }

  bool keep(Key key, bool answer) {
    if (++kept_ > slots_.size() && 2 * slots_.size() <= most_) {
      for (const Key& old : std::exchange(slots_, std::vector<Key>(2 * slots_.size()))) {
        if (old.first != 0) slots_[slot_of({old.first & ~kYes, old.second})] = old;
      }
    }
    slots_[slot_of(key)] = {answer ? key.first | kYes : key.first, key.second};
    return answer;
  }

 private:
  static constexpr std::uint64_t kYes = std::uint64_t{1} << 63;

  std::size_t slot_of(Key key) const {
    constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
    std::uint64_t mixed = key.first * kGolden + key.second;
    mixed = (mixed ^ mixed >> 29) * kGolden;
    return static_cast<std::size_t>(mixed >> 32) & (slots_.size() - 1);
  }

  std::size_t most_;
  std::size_t kept_ = 0;
  std::vector<Key> slots_ = std::vector<Key>(1024);
};

}  // namespace blocks
