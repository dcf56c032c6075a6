// What a terminal can show: guessed from the environment, and then overridden by the settings.
#pragma once

#include <functional>
#include <string>

#include "store/settings.hpp"

namespace blocks {

enum class Depth { None, Sixteen, Indexed, True };

struct Display {
  Depth depth = Depth::Indexed;
  bool unicode = true;
  bool light = false;    // the background
  bool answers = false;  // it is safe to send queries
  bool operator==(const Display&) const = default;
};

Display detect_display(const std::function<std::string(const char*)>& variable);
Display overridden(Display display, const Settings& settings);

}  // namespace blocks
