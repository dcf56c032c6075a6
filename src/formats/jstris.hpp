// Reads the JSON of a Jstris replay. It records what happened to each piece, with every
// auto-repeat, fall and lock, so playing it needs no model of time.
#pragma once

#include "base/json.hpp"
#include "formats/imported.hpp"

namespace blocks::jstris {

bool is_replay(const json::Value& file);
ImportedMatch import_file(const json::Value& file);

}  // namespace blocks::jstris
