#include "view/facts.hpp"

#include "base/environment.hpp"

namespace blocks {
namespace {

const char* depth_name(Depth depth) {
  switch (depth) {
    case Depth::Sixteen: return "16";
    case Depth::Indexed: return "256";
    case Depth::True: return "truecolor";
    default: return "none";
  }
}

}  // namespace

TextRows display_facts(const Display& display) {
  const std::string term = environment("TERM");
  return {figure("TERM", term.empty() ? "unset" : term),
          figure("Colours", depth_name(display.depth)),
          figure("Glyphs", display.glyphs == Glyphs::Ascii     ? "ascii"
                           : display.glyphs == Glyphs::Unicode ? "unicode"
                                                               : "the Linux console's"),
          figure("Background", display.light ? "light" : "dark")};
}

TextRows keyboard_facts(std::string_view kind, bool releases) {
  return {figure("Keys", std::string(kind)),
          figure("DAS, ARR", releases ? "in effect" : "need key releases")};
}

}  // namespace blocks
