// The entry point for libFuzzer; see `make fuzz`.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "tests/support/fuzz_targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  const char* only = std::getenv("ONLY");
  const std::string fault = blocks::fuzz({bytes, size}, only != nullptr ? only : "");
  if (fault.empty()) return 0;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}
