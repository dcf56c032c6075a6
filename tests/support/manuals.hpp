// The man page, the shell completions and the docs' table of settings, written from the same tables
// as --help. `make manuals` saves them, and a test holds the saved ones up to date.
#pragma once

#include <map>
#include <string>

namespace blocks {

std::map<std::string, std::string> manuals();  // by path

}  // namespace blocks
