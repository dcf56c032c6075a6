// A Setup as named texts: mode, rules, seed, level, lines, rounds, player, opponent, board, queue.
// The command line, a replay's header and the title screen all come through here.
#pragma once

#include <map>
#include <string>

#include "game/setup.hpp"

namespace blocks {

using Fields = std::map<std::string, std::string, std::less<>>;

// Fills in defaults. An Error's message starts with the name of the field at fault.
Setup make_setup(const Fields& fields);
Fields fields_of(const Setup& setup);

}  // namespace blocks
