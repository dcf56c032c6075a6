// There is a fuzz target for each parser of untrusted input. A target feeds arbitrary bytes to its
// parser, and checks a property that must be true for any input.
#pragma once

#include <string>
#include <string_view>

namespace blocks {

// Runs the named target on the bytes, or every target if the name is empty. Returns a description
// of the first failure, or an empty string if there was none.
std::string run_fuzz_targets(std::string_view bytes, std::string_view target_name);

}  // namespace blocks
