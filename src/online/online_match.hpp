// One match over a Channel, as a player or a spectator has it.
//
// A player's own game runs in a LiveMatch, by the real clock, as it does alone. Its inputs go to
// the other end and into the Ledger, from which come the other well, its attacks and the verdicts.
// Locally the player is always the first side.
#pragma once

#include "live/live_match.hpp"
#include "online/lockstep.hpp"
#include "online/reliable_channel.hpp"

namespace blocks {

class OnlineMatch {
 public:
  static constexpr Micros kPauseAllowed = 60 * kSecond;  // to each player, in all
  static constexpr Micros kLongestWait = 65 * kSecond;
  static constexpr Micros kMaxWaiting = 300 * kSecond;  // in all

  OnlineMatch(const Setup& setup, std::optional<int> side, Micros now);  // no side, to watch

  LiveMatch* live() { return live_.get(); }  // null for a spectator
  const Match& shown() const { return live_ ? live_->match() : lockstep_->match(); }
  const std::shared_ptr<Lockstep>& lockstep() const { return lockstep_; }

  void update(Micros now);  // the clock alone, so that a key may follow
  // Each of these throws an Error if the other end is at fault.
  void hear(std::string_view word, std::string_view rest);
  void work(ReliableChannel& channel, Micros now);
  void send_keys(ReliableChannel& channel);
  Micros deadline() const;

  enum class Waiting { No, OwnPause, TheirPause, ForThem };
  Waiting waiting() const;
  void pause(bool wanted);
  Micros pause_left() const { return kPauseAllowed - paused_for_; }
  Micros wait_left() const {
    return std::min(kLongestWait - waited_, kMaxWaiting - waited_in_all_);
  }

 private:
  void settle(Micros passed);
  void compare_digests(ReliableChannel& channel);
  void wait_or_go(Micros passed);

  int side_;
  std::shared_ptr<Lockstep> lockstep_;
  std::unique_ptr<LiveMatch> live_;
  Micros now_;
  Micros settled_to_ = -kMillisecond;  // game time

  std::size_t entered_ = 0;  // of the player's inputs, into the ledger
  std::size_t sent_ = 0;
  Ms vouched_ = 0;
  Micros next_batch_ = 0;
  std::size_t digests_sent_ = 0;
  std::optional<std::pair<int, int>> their_digest_;  // the second, and its value

  bool paused_ = false;
  bool pause_told_ = false;
  bool they_paused_ = false;
  Micros paused_for_ = 0;
  Micros waited_ = 0;
  Micros waited_in_all_ = 0;
  Micros still_for_ = 0;  // the settled match, which is all that a spectator can go by
};

}  // namespace blocks
