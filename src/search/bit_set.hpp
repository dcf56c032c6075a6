// A BitSet is a set of small numbers, such as the indexes of queues, whose size is chosen at run
// time. Two sets that are combined must have the same size.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace blocks {

class BitSet {
 public:
  static constexpr int kNone = -1;

  BitSet() = default;
  explicit BitSet(int size) : words_((size + kWordBits - 1) / kWordBits) {}

  // Returns the set of all numbers below `size`.
  static BitSet full(int size) {
    BitSet set(size);
    std::fill(set.words_.begin(), set.words_.end(), ~Word{0});
    if (size % kWordBits != 0) set.words_.back() = bit(size) - 1;
    return set;
  }

  int word_count() const { return static_cast<int>(words_.size()); }
  bool has(int number) const { return (words_[number / kWordBits] & bit(number)) != 0; }
  void add(int number) { words_[number / kWordBits] |= bit(number); }
  void remove(int number) { words_[number / kWordBits] &= ~bit(number); }
  bool empty() const { return first() == kNone; }

  // Returns the lowest member that is at least `from`, or kNone.
  int first(int from = 0) const {
    Word wanted = ~(bit(from) - 1);
    for (int i = from / kWordBits; i < word_count(); ++i, wanted = ~Word{0}) {
      if ((words_[i] & wanted) != 0) return i * kWordBits + std::countr_zero(words_[i] & wanted);
    }
    return kNone;
  }

  std::vector<int> members() const {
    std::vector<int> numbers;
    for (int number = first(); number != kNone; number = first(number + 1))
      numbers.push_back(number);
    return numbers;
  }

  bool intersects(const BitSet& other) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if ((words_[i] & other.words_[i]) != 0) return true;
    }
    return false;
  }

  void add_all(const BitSet& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  }
  void remove_all(const BitSet& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
  }
  void keep_only(const BitSet& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  }
  // Adds the numbers that are in both `a` and `b`.
  void add_common(const BitSet& a, const BitSet& b) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= a.words_[i] & b.words_[i];
  }

 private:
  using Word = std::uint64_t;
  static constexpr int kWordBits = 64;
  static Word bit(int number) { return Word{1} << (number & (kWordBits - 1)); }

  std::vector<Word> words_;
};

}  // namespace blocks
