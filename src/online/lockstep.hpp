// The settled part of an online match: both sides' inputs, merged by time and played by this
// machine's own engine. It comes out the same at both ends, and it is the replay.
//
// Each side vouches that it has no more inputs before a time. The match is settled up to the
// earlier of those two, and a player's own game may run a little ahead of that. Whatever could not
// have been played is an Error.
#pragma once

#include <deque>

#include "formats/replay.hpp"
#include "term.hpp"

namespace blocks {

class Lockstep {
 public:
  static constexpr Ms kMaxLead = 1500;  // of a player's clock over the settled match
  static constexpr Ms kLongestMatch = 2 * 60 * 60 * 1000;
  static constexpr int kMaxInputsASecond = 400;  // of each side
  static constexpr Micros kBetweenBatches = kSecond / 10;
  static_assert(kMaxLead < Match::kBreak, "a round's end must be known before the next is dealt");

  explicit Lockstep(const Setup& setup);

  void add(const Input& input);
  void confirm_until(int side, Ms until);
  void add_batch(std::string_view batch, std::optional<int> side);  // or else, from both
  Ms until(int side) const { return sides_[side].until; }
  Ms known() const { return std::min(until(0), until(1)) - 1; }

  void advance_to(Ms time);  // or as far as is known
  void forfeit(int side, Ms time);

  const Match& match() const { return match_; }
  std::span<const Input> keys() const;  // all the inputs but a forfeit
  Replay replay() const;

  // A digest of the match at each whole second, for the two ends to compare.
  std::span<const std::uint16_t> digests() const { return digests_; }
  std::string last_word() const;  // the message that says how it ended

 private:
  struct Side {
    std::deque<Input> waiting;
    Ms until = 0;
    Ms latest = 0;  // input
    int in_that_second = 0;
  };

  void play_inputs(Side& side, Ms time);

  Replay replay_;
  Match match_;
  std::array<Side, 2> sides_;
  std::vector<std::uint16_t> digests_;
};

// A message with some of the inputs from `next` on, which vouches for as much as it can up to
// `until`. It moves `next` and `vouched` along.
std::string batch_of(std::span<const Input> inputs, std::size_t& next, Ms& vouched, Ms until);

}  // namespace blocks
