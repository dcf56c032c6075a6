// What the command line asks for: either something to print, or the screen to start on.
// Failures throw an Error.
#pragma once

#include <optional>

#include "cli/options.hpp"
#include "screens/screens.hpp"

namespace blocks {

// Runs a command that needs no terminal and returns its exit status. Nothing if it needs one.
std::optional<int> run_command(const CommandLine& line, Store& store);

LaunchOptions launch_options(const CommandLine& line);
void open_first_screen(const CommandLine& line, AppContext& app);

void print(std::string_view text);           // on stdout
std::string terminal_problem();              // why a screen cannot be shown, or nothing
void print_error(std::string_view message);  // on stderr

}  // namespace blocks
