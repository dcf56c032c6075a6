// The server end of an online session.
#pragma once

#include "online/endpoint.hpp"
#include "online/spectators.hpp"

namespace blocks {

// Admits one guest and several spectators, and limits what any other connection can cost.
//
// A client's first line, its "hello", gives the join code. Hellos are examined in the order of
// connection. Each rejection delays the next hello briefly, which limits how fast join codes can be
// guessed, and the rejected client waits a second for its reply. When too many connections are
// pending, a rejected or silent connection is closed to let a new connection in.
class Host final : public Endpoint {
 public:
  Host(std::unique_ptr<Acceptor> acceptor, std::string code)
      : acceptor_(std::move(acceptor)), code_(std::move(code)) {}

  void update(Micros now) override;
  ReliableChannel* peer() override { return guest_ ? &guest_->channel : nullptr; }
  void disconnect() override { guest_.reset(); }
  Micros deadline() const override;
  void add_watches(std::vector<Watch>& watches) const override;

  Spectators& spectators() { return spectators_; }

  // This is called when a new player gives the right code while there is already a guest.
  // If the callback disconnects that guest, the new player is admitted instead.
  std::function<void()> on_second_guest;

 private:
  // A connection that has not been admitted.
  struct Pending {
    LineStream connection;
    Micros close_time;
    // The reason is sent at `close_time`. It is empty unless the handshake was rejected.
    std::string rejection{};

    bool rejected() const { return !rejection.empty(); }
    void send_rejection();
  };

  void accept_connections();
  bool can_accept() const;
  bool can_evict(const Pending& pending) const;
  bool continue_handshake(Pending& pending);
  std::string try_admit(LineStream& connection, std::string_view hello);
  Client* find_or_add_guest(const std::string& token, bool is_new);

  std::unique_ptr<Acceptor> acceptor_;
  std::string code_;
  std::vector<Pending> pending_;
  std::optional<Client> guest_;
  Spectators spectators_;
  Micros now_ = 0;
  Micros next_hello_time_ = 0;
};

}  // namespace blocks
