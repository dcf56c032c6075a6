// This is the entry point that libFuzzer calls in `make fuzz`. The environment variable ONLY may
// name a single target.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "tests/support/fuzz_targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  const char* target_name = std::getenv("ONLY");
  const std::string failure =
      blocks::run_fuzz_targets({bytes, size}, target_name != nullptr ? target_name : "");
  if (failure.empty()) return 0;
  std::fprintf(stderr, "%s\n", failure.c_str());
  std::abort();
}
