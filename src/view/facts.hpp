// What is known of the terminal, for the doctor on screen and for the doctor in a pipe.
#pragma once

#include "view/widgets.hpp"

namespace blocks {

TextRows display_facts(const Display& display);
TextRows keyboard_facts(std::string_view kind, bool releases);

}  // namespace blocks
