#include "online/online_match.hpp"

#include <algorithm>

namespace blocks {

OnlineMatch::OnlineMatch(const Setup& setup, std::optional<int> side, Micros now)
    : lockstep_(std::make_shared<Lockstep>(setup)), now_(now) {
  if (!side) return;
  own_ = std::make_unique<LocalSide>(setup, *side);
  live_ = &own_->live();
  live_->set_clock_limit(lead_limit());
  live_->start(now);
}

void OnlineMatch::update(Micros now) {
  if (own_) live_->update(now);
}

void OnlineMatch::handle_message(std::string_view type, std::string_view arguments) {
  const auto take_number = [&](int max) { return parse_int(take_word(arguments), 0, max); };
  const std::optional<int> opponent = is_duel() ? std::optional(opponent_side()) : std::nullopt;
  if (type == "keys") {
    lockstep_->add_batch(arguments, opponent);
  } else if (type == "clock" && is_relayed()) {
    host_time_ = take_number(kMaxGameTime);
  } else if (type == "check") {
    if (!opponent_checksum_)
      opponent_checksum_ = Checksum{.second = take_number(kMaxInt), .value = take_number(kMaxInt)};
  } else if (type == "pause" || type == "play") {
    opponent_paused_ = type == "pause";
    if (opponent_paused_ && take_word(arguments) == "leave") opponent_leaving_ = true;
  } else if (type == "forfeit") {
    const int named_side = take_number(1);
    lockstep_->move_to_end_time(take_number(kMaxInt));
    // An opponent can forfeit only for itself, whichever side it names.
    lockstep_->forfeit(opponent.value_or(named_side));
  } else if (type == "broken") {
    // Release 2 does not say how much of the match was played.
    if (!trimmed(arguments).empty()) lockstep_->move_to_end_time(take_number(kMaxInt) - 1);
  } else if (type == "done") {
    play_confirmed_inputs();
    if (lockstep_->end_message() != "done " + std::string(trimmed(arguments)))
      throw Error("its result differs from yours");
  } else {
    throw Error("it sent the unexpected message " + in_quotes(type));
  }
}

void OnlineMatch::synchronize(ReliableChannel* channel, Micros now) {
  const Micros elapsed = now - now_;
  now_ = now;
  update(now);
  if (is_duel() && opponent_leaving_ && !stopped_for_good_) {
    stop_for_good(*channel);
    channel->acknowledge_now();
  }
  if (stopped_for_good_) {
    count_stopped_time(elapsed);
    return;
  }
  if (own_) confirm_own_inputs(live_->match().time());
  advance_lockstep(elapsed);
  if (!own_) return;

  own_->sync_with(*lockstep_);
  live_->set_clock_limit(lead_limit());
  count_stopped_time(elapsed);
  stop_or_resume();
  catch_up_with_host();
  if (channel != nullptr) send_progress(*channel);
}

void OnlineMatch::send_progress(ReliableChannel& channel) {
  if (now_ >= next_batch_time_) {
    next_batch_time_ = now_ + Lockstep::kBatchInterval;
    send_inputs(channel, own_->confirmed_until());
    if (is_duel()) send_checksum(channel);
    verify_opponent_checksum();
  }
  if (sent_paused_ != paused_) {
    sent_paused_ = paused_;
    channel.send(paused_ ? "pause" : "play");
  }
}

void OnlineMatch::confirm_own_inputs(Ms until) {
  own_->confirm_until(until, is_relayed() ? nullptr : lockstep_.get());
}

void OnlineMatch::play_confirmed_inputs() {
  lockstep_->advance_to(lockstep_->last_confirmed_time());
  if (own_) own_->sync_with(*lockstep_);
}

// No more inputs can follow, so even those of the current millisecond are confirmed.
void OnlineMatch::stop_for_good(ReliableChannel& channel) {
  stopped_for_good_ = true;
  live_->stop();
  confirm_own_inputs(live_->match().time() + 1);
  send_inputs(channel, own_->confirmed_until());
}

// Release 2 takes `pause leave` for a pause, so it too stops its game and acknowledges the message.
void OnlineMatch::start_leaving(ReliableChannel& channel) {
  if (leave_deadline_) return;
  leave_deadline_ = now_ + ReliableChannel::kLinkDownSilence;
  if (stopped_for_good_) return;
  stop_for_good(channel);
  channel.send("pause leave");
  announced_leaving_ = true;
}

// A top-out among the inputs of both players comes before a forfeit. So the player forfeits only
// once the opponent has acknowledged, which it does after its last inputs. Without that answer the
// opponent may have recorded either winner, and so this end records neither.
bool OnlineMatch::try_finish_leaving(const ReliableChannel& channel) {
  if (!leave_deadline_) return false;
  const bool both_left = announced_leaving_ && opponent_leaving_;
  const bool answered = !opponent_leaving_ && channel.all_acknowledged_by_ping();
  const bool unreachable = channel.link_down(now_) || now_ >= *leave_deadline_;
  if (past_countdown() && !both_left && !answered && !unreachable) return false;
  play_confirmed_inputs();
  if (answered) lockstep_->forfeit(own_->side());
  return true;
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
  if (opponent_paused_) opponent_pause_ += elapsed;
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
  const bool must_stop = paused_ || opponent_pausing() || time >= lead_limit();
  const bool opponents_caught_up = time - 1 <= lockstep_->last_confirmed_time() + kMaxLeadToResume;
  if (live_->running()) {
    if (must_stop) live_->stop();
  } else if (!must_stop && opponents_caught_up) {
    live_->start_count_in(now_, kResumeCountdown);
  }
}

// A guest whose game was stopped has fallen behind the others, and so delays all their attacks. It
// makes up the time while it is not playing.
void OnlineMatch::catch_up_with_host() {
  const Ms time = std::min(host_time_, live_->match().next_playing_time(0) - 1);
  if (time > live_->clock().time()) live_->clock().set(time);
}

// An opponent that has forfeited knows the result already.
void OnlineMatch::send_end(ReliableChannel& channel) {
  const Match& match = lockstep_->match();
  if (!own_ || (is_duel() && !past_countdown()) || match.forfeited_side() == opponent_side())
    return;
  if (is_duel()) send_inputs(channel, match.time() + 1);
  channel.send(lockstep_->end_message());
}

void OnlineMatch::send_inputs(ReliableChannel& channel, Ms until) {
  while (batch_writer_.confirmed_until() < until)
    channel.send(batch_writer_.next_message(own_->inputs(), until));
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
    throw Error("its game is out of sync with yours");
  opponent_checksum_.reset();
}

Micros OnlineMatch::deadline() const {
  if (!own_) return now_ + kSecond / kFramesPerSecond;
  if (!live_->running()) return now_ + Lockstep::kBatchInterval;
  const bool sends_batches = is_duel() || is_relayed();
  return std::min(live_->deadline(), sends_batches ? next_batch_time_ : kNever);
}

OnlineMatch::Waiting OnlineMatch::waiting() const {
  constexpr Micros kNoticeableStall = 2 * kSecond;
  if (!own_) return lockstep_stalled_for_ > kNoticeableStall ? Waiting::ForOpponent : Waiting::No;
  if (live_->running() || displayed_match().over()) return Waiting::No;
  if (stopped_for_good_) return leave_deadline_ ? Waiting::Leaving : Waiting::ForOpponent;
  if (paused_) return Waiting::OwnPause;
  return opponent_pausing() ? Waiting::OpponentPause : Waiting::ForOpponent;
}

void OnlineMatch::set_paused(bool paused) {
  paused_ = paused && is_duel() && pause_time_left() > 0;
  if (paused_) live_->stop();
}

}  // namespace blocks
