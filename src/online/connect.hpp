// Where and how two players meet, and an Online over real sockets for it.
#pragma once

#include "base/socket.hpp"
#include "online/session.hpp"

namespace blocks {

struct Settings;

struct Meeting {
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
OnlinePtr host_meeting(Meeting& meeting, Setup setup, const Settings& settings,
                       std::optional<std::uint64_t> seed);
OnlinePtr join_meeting(const Meeting& meeting, const Entrant& self, const Settings& settings);

}  // namespace blocks
