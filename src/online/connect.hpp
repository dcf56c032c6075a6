// Where and how two players meet, and an Online over real sockets for it.
#pragma once

#include "base/socket.hpp"
#include "online/session.hpp"

namespace blocks {

struct Settings;

struct ConnectOptions {
  Address address{};  // of the host
  std::string code{};
  std::string via{};  // a command to speak through, in place of a socket
  bool watching = false;

  std::string listen{};  // for the host; empty for every address
  std::optional<int> port{};

  std::string join_line() const;
  std::string ssh_line() const;
  void read_join_line(std::string_view text);  // only its address and code, never a command
};

// It fills in the meeting's address, and its code if there is none. Throws an Error.
OnlineSessionPtr host_session(ConnectOptions& connection, Setup setup, const Settings& settings,
                              std::optional<std::uint64_t> seed);
OnlineSessionPtr join_session(const ConnectOptions& connection, const PlayerSetup& self,
                              const Settings& settings);

}  // namespace blocks
