// Reads the replays of other games: TETR.IO's .ttr and .ttrm, and Jstris's JSON and replay code.
// docs/importing.md lists what is read and what is refused.
#pragma once

#include <string_view>

#include "formats/imported.hpp"

namespace blocks {

constexpr std::size_t kMaxImportBytes = 16 << 20;

// These look only at the start of the text, so import_match() may still refuse it.
bool is_jstris_code(std::string_view text);
bool is_foreign_replay(std::string_view text);

// Throws an Error if the text is not a replay, is over a limit, or has rules that are not
// supported. A round that cannot be reproduced is returned with its refusal.
ImportedMatch import_match(std::string_view text);

}  // namespace blocks
