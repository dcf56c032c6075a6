// Creates an OnlineSession that uses real sockets, from the options of `blocks host` or
// `blocks join`.
#pragma once

#include "base/socket.hpp"
#include "online/session.hpp"

namespace blocks {

struct Settings;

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

// Starts hosting. Sets the address in `options`, and a random code if it has none. Throws an Error
// if hosting is not possible.
OnlineSessionPtr host_session(ConnectOptions& options, Setup setup, const Settings& settings,
                              std::optional<std::uint64_t> seed);

// Starts joining a host, as the player `self` or as a spectator.
OnlineSessionPtr join_session(const ConnectOptions& options, const PlayerSetup& self,
                              const Settings& settings);

}  // namespace blocks
