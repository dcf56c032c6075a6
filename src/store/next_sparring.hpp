// Works out the sparring bot's next strength from the saved history and the sparring file.
#pragma once

#include "profile/sparring_record.hpp"

namespace blocks {

struct Store;

struct NextSparring {
  Strength strength;
  PlayerStrength::Basis basis;
};

// Reads the files at once. A file that cannot be read is logged, and counts as empty.
NextSparring next_sparring(Store& store, const Rules& rules);

}  // namespace blocks
