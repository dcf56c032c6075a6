// The exceptions that are reported to the player. Any other exception is a bug in the program.
#pragma once

#include <stdexcept>

namespace blocks {

// An Error is a problem that the player can fix, and its message is written for the player.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// This is thrown for a file that only a later release can read. Such a file is never overwritten.
struct TooNew : Error {
  using Error::Error;
};

}  // namespace blocks
