// An opponent behind a slow link on loopback, for measuring online play.
#pragma once

#include "base/socket.hpp"
#include "tests/support/pty.hpp"

namespace blocks {

// Runs a bot that hosts a match, and a relay process that gives one guest a round trip of 200 ms.
class RemoteHost {
 public:
  explicit RemoteHost(int level);

  // Returns the command that joins the host through the relay.
  std::string join_command() const;
  // Waits for the guest to disconnect, and returns the average rate at which the guest sent data.
  double guest_bytes_per_second();

 private:
  Pty host_;
  Listener relay_listener_{"127.0.0.1", 0};
  Pty relay_;
};

}  // namespace blocks
