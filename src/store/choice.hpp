// The title screen's last choice of game, kept from one run to the next.
#pragma once

#include <string>

#include "formats/fields.hpp"

namespace blocks {

Fields parse_choice(std::string_view text);  // empty if it is none; valid for make_setup()
std::string format_choice(const Fields& choice);

Fields load_choice(const std::string& path);
void save_choice(const std::string& path, const Fields& choice);

}  // namespace blocks
