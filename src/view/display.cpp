#include "view/display.hpp"

namespace blocks {
namespace {

bool has_substring(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_linux_console(std::string_view term) { return term.starts_with("linux"); }

// Returns true for a DEC terminal such as the VT100. The "vte" terminals are modern emulators.
bool is_dec_terminal(std::string_view term) {
  return term.starts_with("vt") && !term.starts_with("vte");
}

// A legacy terminal is assumed to have no colour, no Unicode and no replies to queries.
bool is_legacy_terminal(std::string_view term) { return term.empty() || is_dec_terminal(term); }

ColorDepth detect_color_depth(std::string_view term, const EnvironmentLookup& get_env) {
  if (is_legacy_terminal(term) || term.ends_with("-mono") || !get_env("NO_COLOR").empty())
    return ColorDepth::None;
  if (is_linux_console(term)) return ColorDepth::Sixteen;

  const std::string color_term = get_env("COLORTERM");
  if (color_term == "truecolor" || color_term == "24bit" || has_substring(term, "direct")) {
    // GNU screen passes on COLORTERM from the terminal outside it, but drops 24-bit colours.
    return term.starts_with("screen") ? ColorDepth::Indexed : ColorDepth::TrueColor;
  }
  for (const char* name : {"256", "kitty", "alacritty", "foot", "ghostty", "wezterm"}) {
    if (has_substring(term, name)) return ColorDepth::Indexed;
  }
  // The real xterm has 256 colours, although its TERM does not say so.
  if (term == "xterm" && !get_env("XTERM_VERSION").empty()) return ColorDepth::Indexed;
  return ColorDepth::Sixteen;
}

// This looks only at the locale's name, because a locale that SSH passes on is often not installed.
bool locale_is_utf8(const EnvironmentLookup& get_env) {
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const std::string locale = lowercased(get_env(variable));
    if (!locale.empty()) return has_substring(locale, "utf-8") || has_substring(locale, "utf8");
  }
  return false;
}

Glyphs detect_glyphs(std::string_view term, const EnvironmentLookup& get_env) {
  if (is_legacy_terminal(term) || !locale_is_utf8(get_env)) return Glyphs::Ascii;
  return is_linux_console(term) ? Glyphs::LinuxConsole : Glyphs::Unicode;
}

// COLORFGBG names the foreground and the background, as in "0;15". Returns -1 if it does not.
int detect_ansi_background(const EnvironmentLookup& get_env) {
  const std::string colors = get_env("COLORFGBG");
  for (int index = 0; index < 16; ++index) {
    if (colors.ends_with(";" + std::to_string(index))) return index;
  }
  return -1;
}

}  // namespace

Display detect_display(const EnvironmentLookup& get_env) {
  const std::string term = get_env("TERM");
  Display display;
  display.color_depth = detect_color_depth(term, get_env);
  display.glyphs = detect_glyphs(term, get_env);
  display.ansi_background = detect_ansi_background(get_env);
  display.light_background =
      display.ansi_background == kAnsiWhite || display.ansi_background == kAnsiBrightWhite;
  display.answers_queries = !is_legacy_terminal(term) && !is_linux_console(term);
  // A terminal on a serial line may depend on XON/XOFF flow control.
  if (is_dec_terminal(term)) display.flow_control = Terminal::FlowControl::AsItWas;
  return display;
}

Display apply_display_settings(Display display, const Settings& settings) {
  switch (settings.colors) {
    case ColorChoice::Detect: break;
    case ColorChoice::True: display.color_depth = ColorDepth::TrueColor; break;
    case ColorChoice::Indexed: display.color_depth = ColorDepth::Indexed; break;
    case ColorChoice::Sixteen: display.color_depth = ColorDepth::Sixteen; break;
    case ColorChoice::None: display.color_depth = ColorDepth::None; break;
  }
  if (settings.glyphs != GlyphChoice::Detect)
    display.glyphs = settings.glyphs == GlyphChoice::Unicode ? Glyphs::Unicode : Glyphs::Ascii;
  if (settings.background != BackgroundChoice::Detect) {
    const bool light = settings.background == BackgroundChoice::Light;
    // If the setting contradicts the terminal, the colour that the terminal reported is ignored.
    if (light != display.light_background) display.background_rgb.reset();
    display.light_background = light;
  }
  return display;
}

}  // namespace blocks
