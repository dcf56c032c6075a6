// Describes what the terminal can show. It is guessed from environment variables, and the player's
// settings can override the guess.
#pragma once

#include <functional>
#include <string>

#include "profile/settings.hpp"
#include "term.hpp"

namespace blocks {

// A terminal has no colour, the 16 ANSI colours, 256 indexed colours, or 24-bit true colour.
enum class ColorDepth { None, Sixteen, Indexed, TrueColor };

// The ANSI colours from 0 to 7 are the normal ones, and those from 8 to 15 are their bright forms.
constexpr int kAnsiBlack = 0;
constexpr int kAnsiWhite = 7;
constexpr int kAnsiGrey = 8;
constexpr int kAnsiBrightWhite = 15;
constexpr int kAnsiNormalColors = 8;

struct Display {
  ColorDepth color_depth = ColorDepth::Indexed;
  Glyphs glyphs = Glyphs::Unicode;
  // This is true if the terminal's background is a light colour.
  bool light_background = false;
  // This is false for terminals that might print a query instead of answering it.
  bool answers_queries = false;
  // This is the background as one of the 16 ANSI colours, or -1 if that is not known.
  int ansi_background = -1;
  // This is the exact background colour, if the terminal has reported it.
  std::optional<std::uint32_t> background_rgb{};
  Terminal::FlowControl flow_control = Terminal::FlowControl::Off;

  bool operator==(const Display&) const = default;
};

// Returns the value of an environment variable, or an empty string if it is not set.
using EnvironmentLookup = std::function<std::string(const char*)>;

Display detect_display(const EnvironmentLookup& get_env);

// Returns the display with the player's choices of colours, glyphs and background applied.
Display apply_display_settings(Display display, const Settings& settings);

}  // namespace blocks
