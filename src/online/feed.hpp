// What the host sends to each of its clients: the lobby, and the matches that it relays.
#pragma once

#include "online/lobby_state.hpp"
#include "online/lockstep.hpp"
#include "online/reliable_channel.hpp"

namespace blocks {

// A match as the host announces and relays it. It lasts until every client has been sent its end.
struct Broadcast {
  // This is the lobby as it was when the match started.
  LobbyState lobby;
  std::shared_ptr<const Lockstep> lockstep;
  // This is the time of the host's own game.
  Ms host_time = 0;
  bool ended = false;
};
using BroadcastPtr = std::shared_ptr<const Broadcast>;

// Each client has its own position in the lockstep match's inputs, and is sent more only after it
// acknowledges earlier messages. So a late client catches up, and a slow one delays nobody.
class Feed {
 public:
  // Sets the `terms` message that describes the lobby to this client now.
  void set_lobby_message(std::string message) { lobby_message_ = std::move(message); }
  // Starts a match in which the client plays `side`, or which it watches.
  void start_match(ReliableChannel& channel, BroadcastPtr match, std::optional<int> side);
  // Sends what is new. A client that has not been sent the start of the `latest` match watches it.
  void send_news(ReliableChannel& channel, const BroadcastPtr& latest);

 private:
  void send_lobby(ReliableChannel& channel, const std::string& message);
  void send_match_progress(ReliableChannel& channel);

  std::string lobby_message_;
  std::string sent_lobby_message_;

  // These members describe the last match whose start the client was sent.
  BroadcastPtr match_;
  bool playing_ = false;
  // The client has yet to be sent some of the inputs, or the end.
  bool relaying_ = false;
  BatchWriter batch_writer_;
  Ms sent_host_time_ = 0;
};

}  // namespace blocks
