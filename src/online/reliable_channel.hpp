// Delivers messages exactly once and in order, even across reconnections.
#pragma once

#include "base/stream.hpp"
#include "base/text.hpp"

namespace blocks {

// Removes a message count or a ping's timestamp from the start of the text, and returns it.
// Throws an Error if the first word is not such a number.
std::uint64_t take_counter(std::string_view& text);

// Each end counts the messages that it has received. It acknowledges them by sending that count,
// in every ping and in the handshake of a new connection. The other end stores the messages that
// are not acknowledged yet, and sends them again after a reconnection.
class ReliableChannel {
 public:
  static constexpr Micros kPingInterval = kSecond / 2;
  // After this much silence the link counts as down, though it may still recover.
  static constexpr Micros kLinkDownSilence = 1400 * kMillisecond;
  // After this much silence the channel's owner gives up on the peer.
  static constexpr Micros kMaxSilence = 60 * kSecond;

  // Returns whether the peer can have received exactly `count` messages. It cannot have received
  // fewer than it has already acknowledged, or more than were sent.
  bool is_valid_acknowledgement(std::uint64_t count) const {
    return count >= acknowledged_count_ && count <= sent_count_;
  }
  // Switches to a new connection, and resends all messages after the first `acknowledged`.
  void attach(LineStream connection, std::uint64_t acknowledged, Micros now);
  // Closes the connection. Messages are stored until another connection is attached.
  void detach() { connection_.reset(); }
  bool attached() const { return connection_.has_value(); }

  // Queues a message for flush() to write.
  void send(std::string_view message);
  // Sends a ping if one is due, and writes the queued output.
  void flush(Micros now);
  // Makes the next flush() send a ping, and so acknowledge the messages received until then.
  void acknowledge_now() { next_ping_time_ = 0; }
  // Returns whether a ping has acknowledged every message. If so, everything that the peer sent
  // before that ping has arrived too, which a handshake's acknowledgement does not prove.
  bool all_acknowledged_by_ping() const { return count_in_last_ping_ == sent_count_; }
  // Waits briefly for the queued output to be delivered, and closes the connection.
  void finish();
  std::size_t unacknowledged_bytes() const { return unacknowledged_.size(); }

  // Returns the messages that have arrived. Pings and pongs are handled here, and are not counted
  // as messages. Throws an Error if the peer breaks the protocol.
  std::vector<std::string> receive(Micros now);
  std::uint64_t received_count() const { return received_count_; }

  Micros silent_for(Micros now) const { return now - last_receive_time_; }
  bool link_down(Micros now) const { return !attached() || silent_for(now) > kLinkDownSilence; }
  // Returns the round-trip time of the latest ping that was answered.
  std::optional<Micros> round_trip() const { return round_trip_; }

  // Returns when flush() is next due.
  Micros deadline() const { return next_ping_time_; }
  void add_watches(std::vector<Watch>& watches) const;

 private:
  void handle_acknowledgement(std::uint64_t count);

  std::optional<LineStream> connection_;
  // These are the sent messages that are not acknowledged yet, one on each line.
  std::string unacknowledged_;
  std::uint64_t sent_count_ = 0;
  std::uint64_t acknowledged_count_ = 0;
  std::uint64_t count_in_last_ping_ = 0;
  std::uint64_t received_count_ = 0;
  Micros last_receive_time_ = 0;
  // Ping timestamps count from this time, so that they do not reveal this machine's clock.
  Micros attach_time_ = 0;
  Micros next_ping_time_ = 0;
  std::optional<Micros> round_trip_;
};

}  // namespace blocks
