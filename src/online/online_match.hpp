// One online match, as a player or a spectator runs it.
#pragma once

#include "online/lobby_state.hpp"
#include "online/local_side.hpp"
#include "online/reliable_channel.hpp"

namespace blocks {

// The player's own game runs as a LocalSide on the real clock, just as it does offline, so it does
// not wait for the network. The opponents' wells, their attacks and the result of each round come
// from the Lockstep. A spectator has only the Lockstep.
//
// In a match of two, each player adds its own inputs and the other's to its Lockstep. In a larger
// match the guests send their inputs to the host's Referee, and get everyone's back as a spectator
// does. Nobody can pause such a match, and it goes on without a player who leaves.
//
// One of two players who leaves does not know the result yet, because the opponent's last inputs
// are still in transit. So both players stop for good and send all their inputs. The leaver then
// decides the result, and the opponent waits to be told it.
class OnlineMatch {
 public:
  // Each player may pause for this long in total.
  static constexpr Micros kMaxTotalPause = 60 * kSecond;
  // The opponent may keep the player waiting for this long at a time, and this long in total.
  static constexpr Micros kMaxWait = 65 * kSecond;
  static constexpr Micros kMaxTotalWait = 300 * kSecond;

  // A spectator has no `side`.
  OnlineMatch(const Setup& setup, std::optional<int> side, Micros now);

  std::optional<int> side() const { return own_ ? std::optional(own_->side()) : std::nullopt; }
  // Returns whether this end is one of exactly two players.
  bool is_duel() const { return own_ && lockstep_->match().sides() == 2; }
  // Returns the player's own match, or null for a spectator.
  LiveMatch* live() { return live_; }
  const Match& displayed_match() const { return own_ ? live_->match() : lockstep_->match(); }
  const std::shared_ptr<Lockstep>& lockstep() const { return lockstep_; }

  // Advances only the player's own game, so that a key handled next gets the right time.
  void update(Micros now);
  // Handles a message about this match. Throws an Error if the other end is at fault.
  void handle_message(std::string_view type, std::string_view arguments);
  // Advances the player's game and the lockstep match, and sends the messages that are due.
  // Throws an Error if the other end is at fault. The host of more than two has no channel here.
  void synchronize(ReliableChannel* channel, Micros now);
  // Tells the opponent how the match has ended, after the inputs that lead to that end.
  void send_end(ReliableChannel& channel);
  // Returns when synchronize() is next due.
  Micros deadline() const;

  // Stops the player's game for good, and asks the opponent to do the same.
  void start_leaving(ReliableChannel& channel);
  // Decides the result for a player who is leaving. Returns false if it is too soon for that.
  bool try_finish_leaving(const ReliableChannel& channel);

  enum class Waiting { No, OwnPause, OpponentPause, ForOpponent, Leaving };
  // Returns why the match is stopped, if it is.
  Waiting waiting() const;
  // Pauses or resumes. A request to pause is ignored outside a duel, and once the player has no
  // pause time left.
  void set_paused(bool paused);
  Micros pause_time_left() const { return kMaxTotalPause - total_pause_; }
  // Returns how much longer the opponent may keep the player waiting before the match is aborted.
  Micros wait_time_left() const {
    return std::min(kMaxWait - current_wait_, kMaxTotalWait - total_wait_);
  }

 private:
  struct Checksum {
    int second;
    int value;
  };

  Ms lead_limit() const { return lockstep_->match().time() + lockstep_->max_lead(); }
  // Until the player confirms some game time, neither end can get past the opening countdown.
  bool past_countdown() const { return own_->confirmed_until() > 0; }
  // A relayed match gets every side's inputs from the host, even the player's own.
  bool is_relayed() const { return !is_duel() && side() != kHostSide; }
  int opponent_side() const { return own_->side() == kHostSide ? kGuestSide : kHostSide; }
  bool opponent_pausing() const { return opponent_paused_ && opponent_pause_ < kMaxTotalPause; }
  void confirm_own_inputs(Ms until);
  void play_confirmed_inputs();
  void stop_for_good(ReliableChannel& channel);
  void advance_lockstep(Micros elapsed);
  void count_stopped_time(Micros elapsed);
  void stop_or_resume();
  void catch_up_with_host();
  void send_progress(ReliableChannel& channel);
  void send_inputs(ReliableChannel& channel, Ms until);
  void send_checksum(ReliableChannel& channel);
  void verify_opponent_checksum();

  std::shared_ptr<Lockstep> lockstep_;
  std::unique_ptr<LocalSide> own_;
  // This is the match of `own_`. A spectator has neither.
  LiveMatch* live_ = nullptr;
  Micros now_;
  // The lockstep match is played up to this game time, which is finer than the match's own clock.
  Micros lockstep_clock_ = -kMillisecond;
  // The lockstep match has not advanced for this long. That is a spectator's only sign of a pause.
  Micros lockstep_stalled_for_ = 0;

  // This is the time of the host's own game, as a guest of a larger match last heard it.
  Ms host_time_ = -Match::kCountdown;

  BatchWriter batch_writer_;
  Micros next_batch_time_ = 0;
  std::size_t checksum_count_at_last_send_ = 0;
  // The opponent's checksum waits here until the lockstep match reaches the same second.
  std::optional<Checksum> opponent_checksum_;

  bool paused_ = false;
  // This is the value of `paused_` that the opponent was last sent.
  bool sent_paused_ = false;
  bool opponent_paused_ = false;
  Micros total_pause_ = 0;
  Micros opponent_pause_ = 0;
  Micros current_wait_ = 0;
  Micros total_wait_ = 0;

  // Once either player starts to leave, neither the player's game nor the lockstep match advances.
  bool stopped_for_good_ = false;
  bool opponent_leaving_ = false;
  // The player started to leave before hearing that the opponent was leaving.
  bool announced_leaving_ = false;
  // A player who is leaving waits for the opponent until this time.
  std::optional<Micros> leave_deadline_;
};

}  // namespace blocks
