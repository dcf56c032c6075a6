#include "online/feed.hpp"

namespace blocks {

void Feed::start_match(ReliableChannel& channel, BroadcastPtr match, std::optional<int> side) {
  match_ = std::move(match);
  const Setup& setup = match_->lockstep->match().setup();
  send_lobby(channel, match_->lobby.message(side));
  channel.send("start " + std::to_string(setup.seed));
  playing_ = side.has_value();
  // Two players exchange their inputs directly.
  relaying_ = !playing_ || setup.sides() > 2;
  batch_writer_ = {};
  sent_host_time_ = 0;
}

void Feed::send_news(ReliableChannel& channel, const BroadcastPtr& latest) {
  constexpr std::size_t kMaxBytesInFlight = 24 << 10;
  if (channel.unacknowledged_bytes() > kMaxBytesInFlight) return;
  if (!relaying_ && latest != match_ && !latest->ended) start_match(channel, latest, std::nullopt);
  if (relaying_) send_match_progress(channel);
  // Changes to the lobby wait until the client has seen the end of the match.
  if (!relaying_) send_lobby(channel, lobby_message_);
}

void Feed::send_lobby(ReliableChannel& channel, const std::string& message) {
  if (message == sent_lobby_message_) return;
  sent_lobby_message_ = message;
  channel.send(message);
}

// Sends the next inputs, followed by the end of the match once all of its inputs have been sent.
void Feed::send_match_progress(ReliableChannel& channel) {
  // Catching up in small steps keeps the event loop free to handle the player's next key.
  constexpr int kMaxBatchesPerUpdate = 2;
  constexpr Ms kClockInterval = 500;
  const Lockstep& lockstep = *match_->lockstep;
  const std::span<const Input> inputs = lockstep.played_inputs();
  const Ms until = lockstep.match().time() + 1;
  const auto all_sent = [&] {
    return batch_writer_.sent_count() >= inputs.size() && batch_writer_.confirmed_until() >= until;
  };
  for (int i = 0; i < kMaxBatchesPerUpdate && !all_sent(); ++i)
    channel.send(batch_writer_.next_message(inputs, until));
  if (!all_sent()) return;

  if (match_->ended) {
    channel.send(lockstep.end_message());
    relaying_ = false;
  } else if (playing_ && match_->host_time >= sent_host_time_ + kClockInterval) {
    sent_host_time_ = match_->host_time;
    channel.send("clock " + std::to_string(sent_host_time_));
  }
}

}  // namespace blocks
