// The client end of an online session, for a player or a spectator.
#pragma once

#include "online/handshake.hpp"

namespace blocks {

// Connects to the host, gives the join code, and reconnects whenever the connection fails.
class Guest {
 public:
  struct Options {
    std::function<StreamPtr(bool first_connection)> open_stream;
    // Error messages refer to the host by this name.
    std::string host_name;
    std::string code;
    // The host recognises a reconnecting client by this secret.
    std::string token;
    bool watching = false;
    // The host has this long to reply to the first handshake.
    Micros first_timeout = 20 * kSecond;
  };

  explicit Guest(Options options) : options_(std::move(options)) {}

  // Continues connecting or reconnecting. Throws an Error if no connection is possible.
  void update(Micros now);
  // Returns whether the host has welcomed this client at least once.
  bool welcomed() const { return welcomed_; }
  ReliableChannel& channel() { return channel_; }
  // Returns when update() is next due, even if no watched descriptor becomes ready.
  Micros deadline() const;
  void add_watches(std::vector<Watch>& watches) const;

 private:
  void start_handshake(Micros now);
  void continue_handshake(Micros now);
  void handle_reply(LineStream connection, std::string_view reply, Micros now);
  [[noreturn]] void throw_join_error(const std::string& reason) const;

  Options options_;
  ReliableChannel channel_;
  // A new connection stays here until the host replies to its first line, the "hello".
  std::optional<LineStream> handshake_;
  Micros next_attempt_ = 0;
  Micros next_poll_ = 0;
  bool welcomed_ = false;
};

}  // namespace blocks
