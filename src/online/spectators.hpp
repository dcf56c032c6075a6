// The host's list of spectators, and the relaying of the lobby and the match to them.
#pragma once

#include "online/lockstep.hpp"
#include "online/reliable_channel.hpp"

namespace blocks {

// A guest or a spectator that the host has admitted. It reconnects by giving the same token.
struct Client {
  std::string token;
  ReliableChannel channel{};
};

// Each spectator has its own position in the lockstep match's inputs, and is sent more only after
// it acknowledges earlier messages. So a late spectator catches up, and a slow spectator does not
// delay the players.
class Spectators {
 public:
  static constexpr std::size_t kMaxCount = 8;

  // Returns the spectator with this token. A new client is added if there is room. Otherwise the
  // result is null.
  Client* find_or_add(const std::string& token, bool is_new);
  int count() const { return static_cast<int>(spectators_.size()); }

  // Sets the `terms` message that describes the lobby now.
  void set_lobby_message(std::string message) { lobby_message_ = std::move(message); }
  // Starts relaying a match, whose setup is in the latest lobby message.
  void start_match(std::string start_message, std::shared_ptr<const Lockstep> lockstep);
  void end_match() { match_in_progress_ = false; }
  // Sends each spectator a last update and `bye`, and closes its connection.
  void disconnect_all();

  void update(Micros now);
  // Returns when update() is next due.
  Micros deadline() const;
  void add_watches(std::vector<Watch>& watches) const;

 private:
  struct Spectator : Client {
    // This is the `match_number_` of the last match whose start the spectator was sent.
    int match_number = 0;
    // The spectator has been sent the start of that match, but not its end.
    bool in_match = false;
    BatchWriter batch_writer{};
    std::string sent_lobby_message{};
  };

  static bool is_still_watching(Spectator& spectator, Micros now);
  void send_updates(Spectator& spectator) const;
  void send_match_start(Spectator& spectator) const;
  void send_match_progress(Spectator& spectator) const;

  std::vector<Spectator> spectators_;
  std::string lobby_message_;
  Micros next_send_time_ = 0;

  // These members describe the latest match. A spectator may join after that match has started.
  int match_number_ = 0;
  bool match_in_progress_ = false;
  std::string lobby_message_at_start_;
  std::string start_message_;
  std::shared_ptr<const Lockstep> lockstep_;
};

}  // namespace blocks
