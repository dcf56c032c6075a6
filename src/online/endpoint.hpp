// What the host and the guest have in common: the Endpoint interface, and the parts of the
// handshake that both use. docs/online.md describes the protocol.
#pragma once

#include "online/reliable_channel.hpp"

namespace blocks {

constexpr int kProtocolVersion = 1;

// Returns "blocks VERSION". This begins each end's first line, in every version of the protocol.
std::string greeting();
// Removes the greeting from the start of the line, and returns the version that it names.
// Returns nullopt if the line has no greeting.
std::optional<int> take_greeting(std::string_view& line);

constexpr std::size_t kMaxJoinCodeLength = 32;
// Returns a join code or a token that cannot be predicted.
std::string random_code(std::size_t length);
// Returns a typed join code in upper case. Throws an Error if the code is not valid.
std::string parse_join_code(std::string_view typed);

// One end of an online session, which is either a Host or a Guest. It makes the connection to the
// other end, its peer, and restores that connection when it breaks.
class Endpoint {
 public:
  Endpoint() = default;
  virtual ~Endpoint() = default;
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;

  // Continues connecting or reconnecting. Throws an Error if no connection is possible.
  virtual void update(Micros now) = 0;
  // Returns the channel to the peer, or null if there is no peer.
  virtual ReliableChannel* peer() = 0;
  // Closes the connection to the peer, without waiting for unsent messages.
  virtual void disconnect() = 0;

  // Returns when update() is next due, even if no watched descriptor becomes ready.
  virtual Micros deadline() const = 0;
  virtual void add_watches(std::vector<Watch>& watches) const = 0;
};

}  // namespace blocks
