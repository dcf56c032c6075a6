#include "online/reliable_channel.hpp"

#include <algorithm>

namespace blocks {

std::uint64_t take_counter(std::string_view& text) {
  constexpr std::uint64_t kMaxCounter = std::uint64_t{1} << 40;
  return parse_unsigned(take_word(text), 0, kMaxCounter);
}

void ReliableChannel::attach(LineStream connection, std::uint64_t acknowledged, Micros now) {
  handle_acknowledgement(acknowledged);
  connection_ = std::move(connection);
  std::string_view to_resend = unacknowledged_;
  while (!to_resend.empty()) connection_->send(take_until(to_resend, '\n'));
  last_receive_time_ = now;
  attach_time_ = now;
  next_ping_time_ = now;
}

void ReliableChannel::send(std::string_view message) {
  unacknowledged_ += message;
  unacknowledged_ += '\n';
  ++sent_count_;
  if (connection_) connection_->send(message);
}

void ReliableChannel::flush(Micros now) {
  const bool ping_due = now >= next_ping_time_;
  if (ping_due) next_ping_time_ = now + kPingInterval;
  if (!connection_) return;
  if (ping_due) {
    const Micros timestamp = (now - attach_time_) / kMillisecond;
    connection_->send("ping " + std::to_string(timestamp) + " " + std::to_string(received_count_));
  }
  connection_->flush();
}

void ReliableChannel::finish() {
  constexpr Micros kDeliveryTimeout = kSecond / 2;
  if (connection_) connection_->finish(kDeliveryTimeout);
  detach();
}

std::vector<std::string> ReliableChannel::receive(Micros now) {
  // The stored messages must fit into the send buffer of a new connection, with room to spare.
  constexpr std::size_t kMaxUnacknowledgedBytes = LineLimits{}.unsent_bytes / 2;
  if (unacknowledged_bytes() > kMaxUnacknowledgedBytes)
    throw Error("it has stopped receiving messages");
  std::vector<std::string> messages;
  if (!connection_) return messages;
  connection_->read(now);
  last_receive_time_ = std::max(last_receive_time_, connection_->last_line_time());
  while (const std::optional<std::string> line = connection_->take_line()) {
    std::string_view arguments = *line;
    const std::string_view type = take_word(arguments);
    if (type == "ping") {
      const std::uint64_t timestamp = take_counter(arguments);
      connection_->send("pong " + std::to_string(timestamp));
      count_in_last_ping_ = take_counter(arguments);
      handle_acknowledgement(count_in_last_ping_);
    } else if (type == "pong") {
      const auto timestamp = static_cast<Micros>(take_counter(arguments));
      const Micros ping_time = attach_time_ + timestamp * kMillisecond;
      round_trip_ = std::max<Micros>(now - ping_time, 0);
    } else {
      messages.push_back(*line);
      ++received_count_;
    }
  }
  if (!connection_->failure().empty()) detach();
  return messages;
}

// The peer has received `count` messages in total, so those need not be stored any longer.
void ReliableChannel::handle_acknowledgement(std::uint64_t count) {
  if (!is_valid_acknowledgement(count)) throw Error("it lost count of the messages");
  std::size_t acknowledged_bytes = 0;
  for (; acknowledged_count_ < count; ++acknowledged_count_)
    acknowledged_bytes = unacknowledged_.find('\n', acknowledged_bytes) + 1;
  unacknowledged_.erase(0, acknowledged_bytes);
}

void ReliableChannel::add_watches(std::vector<Watch>& watches) const {
  if (connection_) connection_->add_watches(watches);
}

}  // namespace blocks
