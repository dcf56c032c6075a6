// The options of `blocks host` and `blocks join`, and the join command that a host shows and a
// friend pastes.
#pragma once

#include "base/socket.hpp"
#include "online/lobby_state.hpp"

namespace blocks {

struct ConnectOptions {
  // This is the host's address, at both ends.
  Address address{};
  // The host admits only clients that give this join code.
  std::string code{};
  // If this shell command is given, the guest connects through it instead of opening a socket.
  std::string via{};
  // The client joins as a spectator.
  bool watching = false;

  // The host listens on this address, or on every address if it is empty.
  std::string listen{};
  // Without a port, the host listens on the default port, or on any free port if that is taken.
  std::optional<int> port{};
  RoomOptions room{};

  // Returns the `blocks join` command that the host sends to a friend.
  std::string join_command() const;
  // Returns the --via option that the friend adds to connect through SSH.
  std::string ssh_option() const;
  // Reads the address, the code and --watch from a `blocks join` command anywhere in pasted text.
  // Throws an Error for any other flag. That includes --via, so pasted text never runs a command.
  void parse_join_command(std::string_view text);
};

// Returns whether pasted text has a `blocks join` command in it, even an invalid one.
bool contains_join_command(std::string_view text);

}  // namespace blocks
