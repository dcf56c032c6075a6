#include "online/online_match.hpp"

#include <algorithm>

namespace blocks {

OnlineMatch::OnlineMatch(const Setup& setup, std::optional<int> side, Micros now)
    : side_(side.value_or(0)), lockstep_(std::make_shared<Lockstep>(setup)), now_(now) {
  if (!side) return;
  live_ = std::make_unique<LiveMatch>(side_ == 0 ? setup : with_sides_swapped({setup}).setup);
  live_->start_online();
  live_->set_clock_limit(lead_limit());
  live_->start(now);
}

void OnlineMatch::update(Micros now) {
  if (live_ && live_->running()) live_->update(now);
}

void OnlineMatch::handle_message(std::string_view type, std::string_view arguments) {
  const auto take_number = [&](int max) { return parse_int(take_word(arguments), 0, max); };
  // A player's messages come from the opponent. A spectator's messages cover both sides.
  const std::optional<int> opponent = live_ ? std::optional(1 - side_) : std::nullopt;
  if (type == "keys") {
    lockstep_->add_batch(arguments, opponent);
  } else if (type == "check") {
    if (!opponent_checksum_)
      opponent_checksum_ = Checksum{.second = take_number(kMaxInt), .value = take_number(kMaxInt)};
  } else if (type == "pause" || type == "play") {
    opponent_paused_ = type == "pause";
  } else if (type == "forfeit") {
    const int named_side = take_number(1);
    const Ms time = take_number(kMaxInt);
    // An opponent can forfeit only for itself, whichever side it names.
    lockstep_->forfeit(opponent.value_or(named_side), time);
  } else if (type == "done") {
    lockstep_->advance_to(lockstep_->last_confirmed_time());
    if (live_) live_->sync_with_lockstep(lockstep_->match(), side_);
    if (lockstep_->end_message() != "done " + std::string(trimmed(arguments)))
      throw Error("its game came to another end");
  } else {
    throw Error("it sent " + in_quotes(type));
  }
}

void OnlineMatch::synchronize(ReliableChannel& channel, Micros now) {
  const Micros elapsed = now - now_;
  now_ = now;
  update(now);
  if (live_) confirm_own_inputs();
  advance_lockstep(elapsed);
  if (!live_) return;

  live_->sync_with_lockstep(lockstep_->match(), side_);
  live_->set_clock_limit(lead_limit());
  count_stopped_time(elapsed);
  stop_or_resume();
  if (now >= next_batch_time_) {
    send_inputs(channel);
    send_checksum(channel);
    verify_opponent_checksum();
  }
  if (sent_paused_ != paused_) {
    sent_paused_ = paused_;
    channel.send(paused_ ? "pause" : "play");
  }
}

// Gives the player's new inputs to the lockstep match.
void OnlineMatch::confirm_own_inputs() {
  const std::vector<Input>& inputs = live_->replay().inputs;
  for (std::size_t i = own_inputs_.size(); i < inputs.size(); ++i) {
    Input input = inputs[i];
    input.side = static_cast<std::uint8_t>(side_);
    lockstep_->add_input(input);
    own_inputs_.push_back(input);
  }
  lockstep_->confirm_until(side_, std::max(live_->match().time(), 0));
}

// The opponent's inputs arrive in batches. They are played a little faster than real time, so that
// the opponent's well moves smoothly and still catches up. A longer backlog is played at once.
void OnlineMatch::advance_lockstep(Micros elapsed) {
  constexpr Micros kMaxBacklog = 250 * kMillisecond;
  const Micros catch_up = elapsed / 8;
  const Micros confirmed = lockstep_->last_confirmed_time() * kMillisecond;
  lockstep_clock_ =
      std::clamp(lockstep_clock_ + elapsed + catch_up, confirmed - kMaxBacklog, confirmed);

  const Ms time_before = lockstep_->match().time();
  lockstep_->advance_to(static_cast<Ms>(lockstep_clock_ / kMillisecond));
  const bool stalled = lockstep_->match().time() == time_before;
  lockstep_stalled_for_ = stalled ? lockstep_stalled_for_ + elapsed : 0;
}

// Counts time in which the game is stopped against the limit on pausing or the limit on waiting.
void OnlineMatch::count_stopped_time(Micros elapsed) {
  if (paused_) {
    total_pause_ += elapsed;
    if (pause_time_left() <= 0) paused_ = false;
  } else if (live_->running()) {
    current_wait_ = 0;
  } else {
    current_wait_ += elapsed;
    total_wait_ += elapsed;
  }
}

// The player's game stops for a pause, and when it gets too far ahead. It resumes only once the
// opponent has nearly caught up, which brings the two clocks back together.
void OnlineMatch::stop_or_resume() {
  constexpr Ms kMaxLeadToResume = 600;
  constexpr Micros kResumeCountdown = 900 * kMillisecond;
  const Ms time = live_->match().time();
  const bool must_stop = paused_ || opponent_paused_ || time >= lead_limit();
  const bool opponent_caught_up = time <= lockstep_->confirmed_until(1 - side_) + kMaxLeadToResume;
  if (live_->running()) {
    if (must_stop) live_->stop();
  } else if (!must_stop && opponent_caught_up) {
    live_->start_count_in(now_, kResumeCountdown);
  }
}

void OnlineMatch::send_inputs(ReliableChannel& channel) {
  if (!live_) return;
  next_batch_time_ = now_ + Lockstep::kBatchInterval;
  const Ms until = lockstep_->confirmed_until(side_);
  while (batch_writer_.confirmed_until() < until)
    channel.send(batch_writer_.next_message(own_inputs_, until));
}

// Sends the latest checksum, unless it has been sent already.
void OnlineMatch::send_checksum(ReliableChannel& channel) {
  const std::span<const std::uint16_t> checksums = lockstep_->checksums();
  if (checksums.size() == checksum_count_at_last_send_) return;
  checksum_count_at_last_send_ = checksums.size();
  const std::size_t second = checksums.size() - 1;
  channel.send("check " + std::to_string(second) + " " + std::to_string(checksums[second]));
}

void OnlineMatch::verify_opponent_checksum() {
  const std::span<const std::uint16_t> checksums = lockstep_->checksums();
  if (!opponent_checksum_ || opponent_checksum_->second >= std::ssize(checksums)) return;
  if (checksums[opponent_checksum_->second] != opponent_checksum_->value)
    throw Error("its game differs from this one");
  opponent_checksum_.reset();
}

Micros OnlineMatch::deadline() const {
  if (!live_) return now_ + kSecond / kFramesPerSecond;
  if (!live_->running()) return now_ + Lockstep::kBatchInterval;
  return std::min(live_->deadline(), next_batch_time_);
}

OnlineMatch::Waiting OnlineMatch::waiting() const {
  constexpr Micros kNoticeableStall = 2 * kSecond;
  if (!live_) return lockstep_stalled_for_ > kNoticeableStall ? Waiting::ForOpponent : Waiting::No;
  if (live_->running() || displayed_match().over()) return Waiting::No;
  if (paused_) return Waiting::OwnPause;
  return opponent_paused_ ? Waiting::OpponentPause : Waiting::ForOpponent;
}

void OnlineMatch::set_paused(bool paused) {
  paused_ = paused && live_ && pause_time_left() > 0;
  if (paused_) live_->stop();
}

}  // namespace blocks
