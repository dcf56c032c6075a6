// Generates the man page, the shell completions and the tables in docs/settings.md from the same
// tables as --help. `make manuals` saves them, and a test checks that the saved files are current.
#pragma once

#include <map>
#include <string>

namespace blocks {

// Returns the text that each file should have, by its path.
std::map<std::string, std::string> generate_manuals();

}  // namespace blocks
