// What a terminal can show: guessed from the environment, and then overridden by the settings.
#pragma once

#include <functional>
#include <string>

#include "profile/settings.hpp"
#include "term.hpp"

namespace blocks {

enum class Depth { None, Sixteen, Indexed, True };

struct Display {
  Depth depth = Depth::Indexed;
  Glyphs glyphs = Glyphs::Unicode;
  bool light = false;            // the background
  bool answers_queries = false;  // it is safe to send queries
  int background = -1;           // which of the 16 colours it is, if that is known
  std::optional<std::uint32_t>
      background_rgb{};  // and its red, green and blue, if the terminal has said
  Terminal::FlowControl flow = Terminal::FlowControl::Off;
  bool operator==(const Display&) const = default;
};

Display detect_display(const std::function<std::string(const char*)>& variable);
Display overridden(Display display, const Settings& settings);

}  // namespace blocks
