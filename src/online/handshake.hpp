// The parts of the handshake that both the host and its clients use. docs/online.md describes the
// protocol.
#pragma once

#include "online/reliable_channel.hpp"

namespace blocks {

// Every hello begins with version 1, so that a host of release 2 accepts it, and ends with the
// newest version that the client knows. Version 2 has rooms, and the headers of version 3 replays.
constexpr int kProtocolVersion = 1;
constexpr int kNewestProtocolVersion = 2;

// Returns "blocks VERSION". This begins each end's first line, in every version of the protocol.
std::string greeting(int version = kProtocolVersion);
// Removes the greeting from the start of the line, and returns the version that it names.
// Returns nullopt if the line has no greeting.
std::optional<int> take_greeting(std::string_view& line);

constexpr std::size_t kMaxJoinCodeLength = 32;
// Returns a join code or a token that cannot be predicted.
std::string random_code(std::size_t length);
// Returns a typed join code in upper case. Throws an Error if the code is not valid.
std::string parse_join_code(std::string_view typed);

}  // namespace blocks
