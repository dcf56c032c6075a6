// Creates an OnlineSession that uses real sockets, from the options of `blocks host` or
// `blocks join`.
#pragma once

#include "online/connect_options.hpp"
#include "online/session.hpp"

namespace blocks {

struct Settings;

// Starts hosting. Sets the address in `options`, and a random code if it has none. Throws an Error
// if hosting is not possible.
OnlineSessionPtr host_session(ConnectOptions& options, Setup setup, const Settings& settings,
                              std::optional<std::uint64_t> seed);

// Starts joining a host, as the player `self` or as a spectator.
OnlineSessionPtr join_session(const ConnectOptions& options, const PlayerSetup& self,
                              const Settings& settings);

}  // namespace blocks
