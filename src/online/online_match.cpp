#include "online/online_match.hpp"

#include <algorithm>
#include <utility>

namespace blocks {

OnlineMatch::OnlineMatch(const Setup& setup, std::optional<int> side, Micros now)
    : side_(side.value_or(0)), lockstep_(std::make_shared<Lockstep>(setup)), now_(now) {
  if (!side) return;
  live_ = std::make_unique<LiveMatch>(side_ == 0 ? setup : swapped({setup}).setup);
  live_->run_ahead();
  live_->stop_at(lockstep_->match().time() + Lockstep::kMaxLead);
  live_->start(now);
}

void OnlineMatch::update(Micros now) {
  if (live_ && live_->running()) live_->update(now);
}

void OnlineMatch::hear(std::string_view word, std::string_view rest) {
  const auto number = [&](int most) { return parse_int(take_word(rest), 0, most); };
  if (word == "keys") {
    lockstep_->add_batch(rest, live_ ? std::optional(1 - side_) : std::nullopt);
  } else if (word == "check") {
    if (!their_digest_) their_digest_ = {number(kMaxInt), number(kMaxInt)};
  } else if (word == "pause" || word == "play") {
    they_paused_ = word == "pause";
  } else if (word == "forfeit") {
    const int side = number(1);
    lockstep_->forfeit(live_ ? 1 - side_ : side, number(kMaxInt));
  } else if (word == "done") {
    lockstep_->advance_to(kNoTime);
    if (live_) live_->follow(lockstep_->match(), side_);
    if (lockstep_->last_word() != "done " + std::string(trimmed(rest)))
      throw Error("its game came to another end");
  } else {
    throw Error("it sent " + in_quotes(word));
  }
}

void OnlineMatch::work(ReliableChannel& channel, Micros now) {
  const Micros passed = now - std::exchange(now_, now);
  update(now);
  const Ms before = lockstep_->match().time();
  settle(passed);
  still_for_ = lockstep_->match().time() == before ? still_for_ + passed : 0;
  if (!live_) return;
  live_->follow(lockstep_->match(), side_);
  live_->stop_at(lockstep_->match().time() + Lockstep::kMaxLead);
  wait_or_go(passed);
  if (now >= next_batch_) {
    send_keys(channel);
    compare_digests(channel);
  }
  if (std::exchange(pause_told_, paused_) != paused_) channel.send(paused_ ? "pause" : "play");
}

// Inputs come in bursts. They are played out a little faster than real time, so that the other
// well moves smoothly, and at once where they have piled up.
void OnlineMatch::settle(Micros passed) {
  constexpr Micros kMaxHeldBack = 250 * kMillisecond;
  if (live_) {
    const std::vector<Input>& inputs = live_->replay().inputs;
    for (; entered_ < inputs.size(); ++entered_) {
      Input input = inputs[entered_];
      input.side = static_cast<std::uint8_t>(side_);
      lockstep_->add(input);
    }
    lockstep_->confirm_until(side_, std::max(live_->match().time(), 0));
  }
  const Micros known = lockstep_->known() * kMillisecond;
  settled_to_ = std::clamp(settled_to_ + passed * 9 / 8, known - kMaxHeldBack, known);
  lockstep_->advance_to(static_cast<Ms>(settled_to_ / kMillisecond));
}

void OnlineMatch::send_keys(ReliableChannel& channel) {
  if (!live_) return;
  next_batch_ = now_ + Lockstep::kBetweenBatches;
  std::vector<Input> fresh(live_->replay().inputs.begin() + static_cast<std::ptrdiff_t>(sent_),
                           live_->replay().inputs.end());
  for (Input& input : fresh) input.side = static_cast<std::uint8_t>(side_);
  std::size_t next = 0;
  while (vouched_ < lockstep_->until(side_))
    channel.send(batch_of(fresh, next, vouched_, lockstep_->until(side_)));
  sent_ += next;
}

void OnlineMatch::compare_digests(ReliableChannel& channel) {
  const std::span<const std::uint16_t> digests = lockstep_->digests();
  if (std::exchange(digests_sent_, digests.size()) < digests.size())
    channel.send("check " + std::to_string(digests.size() - 1) + " " +
                 std::to_string(digests.back()));
  if (!their_digest_ || their_digest_->first >= std::ssize(digests)) return;
  if (digests[their_digest_->first] != their_digest_->second)
    throw Error("its game differs from this one");
  their_digest_.reset();
}

// Whoever is ahead waits for the other, and so the two clocks come back together.
void OnlineMatch::wait_or_go(Micros passed) {
  constexpr Ms kCloseEnough = 600;
  constexpr Micros kCountIn = 900 * kMillisecond;
  if (paused_) {
    paused_for_ += passed;
    paused_ = pause_left() > 0;
  } else if (live_->running()) {
    waited_ = 0;
  } else {
    waited_ += passed;
    waited_in_all_ += passed;
  }
  const Ms time = live_->match().time();
  if (paused_ || they_paused_ || time >= lockstep_->match().time() + Lockstep::kMaxLead) {
    if (live_->running()) live_->stop();
  } else if (!live_->running() && time <= lockstep_->until(1 - side_) + kCloseEnough) {
    live_->count_in(now_, kCountIn);
  }
}

Micros OnlineMatch::deadline() const {
  if (live_ && live_->running()) return std::min(live_->deadline(), next_batch_);
  return now_ + (live_ ? Lockstep::kBetweenBatches : kSecond / kFramesPerSecond);
}

OnlineMatch::Waiting OnlineMatch::waiting() const {
  if (!live_) return still_for_ > 2 * kSecond ? Waiting::ForThem : Waiting::No;
  if (live_->running() || shown().over()) return Waiting::No;
  return paused_ ? Waiting::OwnPause : they_paused_ ? Waiting::TheirPause : Waiting::ForThem;
}

void OnlineMatch::pause(bool wanted) {
  paused_ = wanted && live_ && pause_left() > 0;
  if (paused_) live_->stop();
}

}  // namespace blocks
