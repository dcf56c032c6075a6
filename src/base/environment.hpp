// What the program was started with.
#pragma once

#include <cstdlib>
#include <string>

namespace blocks {

// Empty if it is unset.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace blocks
