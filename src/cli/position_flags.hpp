// Reads the position that --board, --page and --queue give, whether as a drawing, a fumen or a
// file.
#pragma once

#include "cli/options.hpp"

namespace blocks {

// Leaves the text of --board and --queue in the fields, with the board as plain rows, and puts what
// else they say in `line`. Throws a FieldError for an invalid flag.
void read_position_flags(CommandLine& line, Fields& fields);

// Finds the setups that --board gives to `cover`. The setup in `line` must have been read.
void read_cover_targets(CommandLine& line, const Fields& fields);

// Returns the text of the file that `argument` names, or else `argument` itself. Throws an Error if
// `argument` can only be the name of a file, and that file is missing or empty.
std::string file_text_or_literal(const std::string& argument);

}  // namespace blocks
