// These functions turn a screen into text that a person can read and a test can compare.
#pragma once

#include <string>

#include "term.hpp"

namespace blocks {

// Returns the screen's characters in a frame. A blank cell with a coloured background is shaded.
std::string readable_text(const Canvas& canvas);

// Returns a hash of every cell's colours and attributes, as 16 hexadecimal digits.
std::string style_hash(const Canvas& canvas);

}  // namespace blocks
