#include "view/display.hpp"

namespace blocks {
namespace {

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

Depth depth_of(std::string_view term, std::string_view color_term) {
  const bool direct = color_term == "truecolor" || color_term == "24bit" || has(term, "direct");
  if (term.starts_with("linux")) return Depth::Sixteen;
  if (direct) return term.starts_with("screen") ? Depth::Indexed : Depth::True;  // screen drops it
  for (const char* rich : {"256", "kitty", "alacritty", "foot", "ghostty", "wezterm"}) {
    if (has(term, rich)) return Depth::Indexed;
  }
  return Depth::Sixteen;
}

}  // namespace

// The locale goes by its name, since the one named over SSH is often not installed here.
Display detect_display(const std::function<std::string(const char*)>& variable) {
  const std::string term = variable("TERM");
  const bool antique = term.empty() || (term.starts_with("vt") && !term.starts_with("vte"));
  std::string locale;
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (locale.empty()) locale = lowered(variable(name));
  }
  const std::string colors = variable("COLORFGBG");  // "0;15"

  Display display;
  const bool plain = antique || term.ends_with("-mono") || !variable("NO_COLOR").empty();
  display.depth = plain ? Depth::None : depth_of(term, variable("COLORTERM"));
  const bool real_xterm = term == "xterm" && !variable("XTERM_VERSION").empty();  // it undersells
  if (real_xterm && display.depth == Depth::Sixteen) display.depth = Depth::Indexed;
  if (term.starts_with("linux")) display.glyphs = Glyphs::LinuxConsole;
  if (antique || !(has(locale, "utf-8") || has(locale, "utf8"))) display.glyphs = Glyphs::Ascii;
  for (int index = 0; index < 16; ++index) {
    if (colors.ends_with(";" + std::to_string(index))) display.background = index;
  }
  display.light = display.background == 7 || display.background == 15;
  if (antique && !term.empty()) display.flow = Terminal::FlowControl::AsItWas;
  display.answers_queries = !antique && !term.starts_with("linux");
  return display;
}

Display overridden(Display display, const Settings& settings) {
  switch (settings.colors) {
    case ColorChoice::Detect: break;
    case ColorChoice::True: display.depth = Depth::True; break;
    case ColorChoice::Indexed: display.depth = Depth::Indexed; break;
    case ColorChoice::Sixteen: display.depth = Depth::Sixteen; break;
    case ColorChoice::None: display.depth = Depth::None; break;
  }
  if (settings.glyphs != GlyphChoice::Detect)
    display.glyphs = settings.glyphs == GlyphChoice::Unicode ? Glyphs::Unicode : Glyphs::Ascii;
  const bool was_light = display.light;
  if (settings.background != BackgroundChoice::Detect)
    display.light = settings.background == BackgroundChoice::Light;
  if (display.light != was_light) display.background_rgb.reset();
  return display;
}

}  // namespace blocks
