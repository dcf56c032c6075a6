// A slow link on loopback, for one connection, in a process of its own.
#pragma once

#include "base/socket.hpp"
#include "tests/support/pty.hpp"

namespace blocks {

// A bot that hosts a match, on the far side of a link with a round trip of 200 ms.
class FarHost {
 public:
  explicit FarHost(int level);

  std::string join_command() const;
  double bytes_a_second();  // that the guest sent; this waits for it to hang up

 private:
  Pty host_;
  Listener door_{"127.0.0.1", 0};
  Pty relay_;
};

}  // namespace blocks
