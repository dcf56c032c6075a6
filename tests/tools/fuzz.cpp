// The entry point for libFuzzer; see `make fuzz`.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "tests/support/fuzz_targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  const std::string_view fault = blocks::fuzz({bytes, size});
  if (fault.empty()) return 0;
  std::fprintf(stderr, "%.*s\n", static_cast<int>(fault.size()), fault.data());
  std::abort();
}
