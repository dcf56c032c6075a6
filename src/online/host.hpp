// The server end of an online session.
#pragma once

#include "online/handshake.hpp"

namespace blocks {

// Accepts connections, checks their join code, and limits what a stranger's connection can cost.
//
// A client's first line, its "hello", gives the join code. Hellos are examined in the order of
// connection. Each rejection delays the next hello briefly, which limits how fast join codes can be
// guessed, and the rejected client waits a second for its reply. When too many connections are
// pending, a rejected or silent connection is closed to let a new connection in.
class Host {
 public:
  struct Hello {
    bool watching = false;
    // A client reconnects by giving the same token.
    std::string token;
    // A client that has already received messages can only be reconnecting.
    bool is_new = true;
    // This is the newest version of the protocol that the client knows.
    int version = kProtocolVersion;
  };
  // The answer to a hello is the channel that the connection is for, or else a refusal().
  struct Answer {
    ReliableChannel* channel = nullptr;
    std::string refusal{};
  };
  static Answer refusal(const std::string& reason, int version = kProtocolVersion) {
    return {.refusal = greeting(version) + " refused " + reason};
  }

  Host(std::unique_ptr<Acceptor> acceptor, std::string code)
      : acceptor_(std::move(acceptor)), code_(std::move(code)) {}

  // This is called for each hello that has the right code.
  std::function<Answer(const Hello&)> on_hello;

  void update(Micros now);
  // Returns when update() is next due, even if no watched descriptor becomes ready.
  Micros deadline() const;
  void add_watches(std::vector<Watch>& watches) const;

 private:
  // A connection that has not been admitted.
  struct Pending {
    LineStream connection;
    Micros close_time;
    // This line is sent at `close_time`. It is empty unless the handshake was rejected.
    std::string rejection{};

    bool rejected() const { return !rejection.empty(); }
    void send_rejection();
  };

  void accept_connections();
  bool can_accept() const;
  bool can_evict(const Pending& pending) const;
  bool continue_handshake(Pending& pending);
  Answer try_admit(LineStream& connection, std::string_view line);

  std::unique_ptr<Acceptor> acceptor_;
  std::string code_;
  std::vector<Pending> pending_;
  Micros now_ = 0;
  Micros next_hello_time_ = 0;
};

}  // namespace blocks
