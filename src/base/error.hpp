// The one kind of failure that is reported, and not a fault of the program.
#pragma once

#include <stdexcept>

namespace blocks {

// Something that a player can put right. The message is written for them.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A file that only a later release can read. It is reported, and left alone.
struct TooNew : Error {
  using Error::Error;
};

}  // namespace blocks
