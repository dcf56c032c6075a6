#include "online/spectators.hpp"

#include <algorithm>

namespace blocks {

Client* Spectators::find_or_add(const std::string& token, bool is_new) {
  for (Spectator& spectator : spectators_) {
    if (spectator.token == token) return &spectator;
  }
  if (!is_new) return nullptr;
  // A disconnected spectator may reconnect only until its slot is needed for someone else.
  if (spectators_.size() == kMaxCount) {
    std::erase_if(spectators_,
                  [](const Spectator& spectator) { return !spectator.channel.attached(); });
  }
  if (spectators_.size() == kMaxCount) return nullptr;
  return &spectators_.emplace_back(Spectator{{token}});
}

void Spectators::start_match(std::string start_message, std::shared_ptr<const Lockstep> lockstep) {
  ++match_number_;
  match_in_progress_ = true;
  lobby_message_at_start_ = lobby_message_;
  start_message_ = std::move(start_message);
  lockstep_ = std::move(lockstep);
}

void Spectators::disconnect_all() {
  for (Spectator& spectator : spectators_) {
    send_updates(spectator);
    spectator.channel.send("bye");
    // No ping is due at time 0, so this writes only the queued messages.
    spectator.channel.flush(0);
  }
  spectators_.clear();
}

void Spectators::update(Micros now) {
  const bool send_due = now >= next_send_time_;
  if (send_due) next_send_time_ = now + Lockstep::kBatchInterval;
  for (auto spectator = spectators_.begin(); spectator != spectators_.end();) {
    if (!is_still_watching(*spectator, now)) {
      spectator = spectators_.erase(spectator);
      continue;
    }
    if (send_due) send_updates(*spectator);
    spectator->channel.flush(now);
    ++spectator;
  }
}

// Reads the spectator's channel. The only message that a spectator may send is `bye`, so any
// message ends its connection, as does a protocol error or a long silence.
bool Spectators::is_still_watching(Spectator& spectator, Micros now) {
  try {
    if (!spectator.channel.receive(now).empty()) return false;
  } catch (const Error&) {
    return false;
  }
  return spectator.channel.silent_for(now) < ReliableChannel::kMaxSilence;
}

void Spectators::send_updates(Spectator& spectator) const {
  constexpr std::size_t kMaxBytesInFlight = 24 << 10;
  if (spectator.channel.unacknowledged_bytes() > kMaxBytesInFlight) return;
  if (match_in_progress_ && spectator.match_number != match_number_) send_match_start(spectator);
  if (spectator.in_match && spectator.match_number == match_number_) {
    send_match_progress(spectator);
    // Changes to the lobby wait until the spectator has seen the end of the match.
    if (spectator.in_match) return;
  }
  if (spectator.sent_lobby_message != lobby_message_) {
    spectator.sent_lobby_message = lobby_message_;
    spectator.channel.send(lobby_message_);
  }
}

void Spectators::send_match_start(Spectator& spectator) const {
  spectator.channel.send(lobby_message_at_start_);
  spectator.channel.send(start_message_);
  spectator.match_number = match_number_;
  spectator.in_match = true;
  spectator.batch_writer = {};
  spectator.sent_lobby_message.clear();
}

// Sends the next inputs, followed by the end of the match once all of its inputs have been sent.
void Spectators::send_match_progress(Spectator& spectator) const {
  // Catching up in small steps keeps the event loop free to handle the player's next key.
  constexpr int kMaxBatchesPerUpdate = 2;
  const std::span<const Input> inputs = lockstep_->played_inputs();
  const Ms until = lockstep_->match().time() + 1;
  BatchWriter& writer = spectator.batch_writer;
  const auto all_inputs_sent = [&] { return writer.sent_count() >= inputs.size(); };
  for (int i = 0; i < kMaxBatchesPerUpdate; ++i) {
    if (all_inputs_sent() && writer.confirmed_until() >= until) break;
    spectator.channel.send(writer.next_message(inputs, until));
  }
  if (!match_in_progress_ && all_inputs_sent()) {
    spectator.channel.send(lockstep_->end_message());
    spectator.in_match = false;
  }
}

Micros Spectators::deadline() const { return spectators_.empty() ? kNever : next_send_time_; }

void Spectators::add_watches(std::vector<Watch>& watches) const {
  for (const Spectator& spectator : spectators_) spectator.channel.add_watches(watches);
}

}  // namespace blocks
