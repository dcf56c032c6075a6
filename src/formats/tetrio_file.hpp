// Reads TETR.IO's .ttr and .ttrm files, in both the present layout and the one used until 2024, and
// checks each simulated game against the totals that the file records.
#pragma once

#include "base/json.hpp"
#include "formats/imported.hpp"

namespace blocks::tetrio {

bool is_replay(const json::Value& file);
ImportedMatch import_file(const json::Value& file);

}  // namespace blocks::tetrio
