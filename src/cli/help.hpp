// The help that is printed, written from the tables of commands, flags and settings.
#pragma once

#include "cli/options.hpp"

namespace blocks {

std::string help_text();
std::string help_text(const Subcommand& topic);  // with just the flags that apply to it

}  // namespace blocks
