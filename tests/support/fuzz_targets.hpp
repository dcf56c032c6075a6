// Everything that reads outside bytes, with what must hold whatever those are.
#pragma once

#include <string>
#include <string_view>

namespace blocks {

// Tries the bytes on the parser that is named, or else on all. Returns what went wrong.
std::string fuzz(std::string_view bytes, std::string_view only);

}  // namespace blocks
