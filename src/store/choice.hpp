// The title screen's last choice of game, kept from one run to the next.
#pragma once

#include <string>

#include "record/fields.hpp"

namespace blocks {

Fields load_choice(const std::string& path);  // empty if there is none; valid for make_setup()
void save_choice(const std::string& path, const Fields& choice);

}  // namespace blocks
