// An opponent behind a slow link on loopback, for measuring online play.
#pragma once

#include "base/socket.hpp"
#include "tests/support/pty.hpp"

namespace blocks {

// A relay process, which gives each guest that joins through it a round trip of 200 ms.
class SlowLink {
 public:
  // `host` must be about to show its join command, whose code must be "A".
  explicit SlowLink(Pty& host);

  // Returns the command that joins the host through the relay.
  std::string join_command() const;
  // Waits for the first guest to disconnect, and returns the average rate at which it sent data.
  double guest_bytes_per_second();

 private:
  Listener listener_{"127.0.0.1", 0};
  Pty relay_;
};

// Returns the command that hosts a long match on loopback, for a SlowLink.
std::string host_command(int players);

// A bot that hosts a match behind a slow link.
struct RemoteHost {
  explicit RemoteHost(int level, int players = 2)
      : host(host_command(players) + " --json --player " + std::to_string(level)) {}

  Pty host;
  SlowLink link{host};
};

}  // namespace blocks
