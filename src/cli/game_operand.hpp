// The GAME operand of a command, and the flags --side and --round, which choose a part of it.
#pragma once

#include "cli/options.hpp"
#include "store/game_files.hpp"
#include "store/store.hpp"

namespace blocks {

// Loads the game that the operand names: a file, a Jstris code, or "last".
LoadedGame load_game_operand(const CommandLine& line, const Store& store);

// Returns the round that --round chooses, or else the whole match. Side 0 is the side that --side
// chooses, or else `default_side`.
Replay chosen_part(const LoadedGame& game, const CommandLine& line, int default_side);

// Returns the chosen part of the game, by default from the player's own side. If that was a guess,
// or some rounds are missing, it says so on standard error.
Replay part_to_show(const LoadedGame& game, const CommandLine& line, const Store& store);

// Loads the part to show, and prints a warning if the game does not verify.
Replay load_and_verify_game(const CommandLine& line, const Store& store);

}  // namespace blocks
