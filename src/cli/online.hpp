// Online play where there is no screen: while a guest connects, and for a bot's whole match.
#pragma once

#include "cli/options.hpp"

namespace blocks {

struct Store;

// The terminal is not yet taken, so ssh can ask for a password, and Ctrl-C cancels.
void wait_until_connected(OnlineSession& online);

int play_one_match(const CommandLine& line, Store& store);  // returns the exit status

}  // namespace blocks
