// --board as people give it: rows, a fumen or its URL, or a file that holds either.
#pragma once

#include "formats/fields.hpp"
#include "formats/fumen.hpp"

namespace blocks {

std::string text_or_file(const std::string& given);  // what the file holds, if it names one

// Turns the field into rows, and adds a fumen's queue and hold where none are given. Returns the
// fumen's pages, if it was one. An Error's message starts with the name of the field at fault.
struct GivenPages {
  std::vector<FumenPage> all{};
  int chosen = 0;
};
GivenPages resolve_board(Fields& given);

}  // namespace blocks
