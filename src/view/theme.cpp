#include "view/theme.hpp"

namespace blocks {
namespace {

// One colour at each depth.
struct Hue {
  std::uint32_t hex;
  int index;
  int basic;

  Color at(Depth depth) const {
    if (depth == Depth::None) return kDefaultColor;
    return depth == Depth::True ? rgb(hex) : indexed(depth == Depth::Indexed ? index : basic);
  }
};

struct Shades {
  Hue bright;
  Hue deep;
};
using Palette = std::array<Shades, kShapes>;

// clang-format off
constexpr Palette kStandard = {{
    {{0x45E3F5,  45, 14}, {0x1FA3B8,  31, 6}},   // I
    {{0xFFDC3C, 220, 11}, {0xCDA51E, 178, 3}},   // O
    {{0xCE86FF, 177, 13}, {0x9352C9,  98, 5}},   // T
    {{0x6BE872,  83, 10}, {0x3CA64A,  34, 2}},   // S
    {{0xFF6B76, 203,  9}, {0xC93F4E, 161, 1}},   // Z
    {{0x6796FF,  69, 12}, {0x3C62CC,  26, 4}},   // J
    {{0xFFA347, 214, 15}, {0xD27322, 166, 7}},   // L
}};
// After Okabe and Ito's palette, which stays apart under the common kinds of colour blindness.
constexpr Palette kColorblind = {{
    {{0x9AD6F7, 117, 14}, {0x56B4E9,  74, 6}},
    {{0xFAF27A, 228, 11}, {0xD6CA30, 184, 3}},
    {{0xEBAED0, 218, 13}, {0xCC79A7, 175, 5}},
    {{0x3FD1A6,  43, 10}, {0x009E73,  36, 2}},
    {{0xFF8C3A, 209,  9}, {0xD55E00, 166, 1}},
    {{0x4AA3E0,  39, 12}, {0x2A85C2,  32, 4}},
    {{0xF2F2F2, 255, 15}, {0xBBBBBB, 250, 7}},
}};
constexpr std::array<std::array<char32_t, 2>, kShapes> kPatterns = {{
    {'=', '='}, {'[', ']'}, {'+', '+'}, {'/', '/'}, {'\\', '\\'}, {'<', '<'}, {'>', '>'}}};
// clang-format on

constexpr Hue kGrey = {0x7C8290, 244, 8};
constexpr Hue kChalk = {0xFFFFFF, 231, 15};
constexpr Hue kInk = {0x101010, 16, 0};
constexpr std::array<char32_t, 2> kBlank = {' ', ' '};
constexpr std::array<char32_t, 2> kShade = {U'░', U'░'};

Paint solid(Color color) { return {kBlank, Style(kDefaultColor, color), color}; }
Paint drawn(std::array<char32_t, 2> glyphs, Color color = kDefaultColor, int attributes = kPlain) {
  return {glyphs, Style(color, kDefaultColor, attributes), color};
}

// A falling or a settled block of a shape.
Paint block(ThemeChoice theme, const Display& display, int shape, bool falling) {
  if (theme == ThemeChoice::Brackets) return falling ? drawn({'[', ']'}) : drawn({'#', '#'});
  const bool patterned = theme == ThemeChoice::Colorblind;
  if (display.depth == Depth::None) {
    const auto glyphs = patterned ? kPatterns[shape] : falling ? kBlank : std::array{U'[', U']'};
    return drawn(glyphs, kDefaultColor, falling ? kReverse : kPlain);
  }
  const Depth depth = theme == ThemeChoice::Basic ? Depth::Sixteen : display.depth;
  const Shades& shades = (patterned ? kColorblind : kStandard)[shape];
  const Color deep = shades.deep.at(depth);
  const Color color = falling ? shades.bright.at(depth) : deep;
  const bool same =
      display.background % 8 == shades.deep.basic || (display.light && shades.deep.basic == 7);
  const bool camouflaged = same && (patterned || depth == Depth::Sixteen);
  const Color half = camouflaged ? indexed(falling ? 8 : 0) : color;

  if (patterned)
    return {kPatterns[shape], Style(kInk.at(depth), color, falling ? kBold : kPlain), half};
  if (camouflaged && theme != ThemeChoice::Basic) return solid(half);
  if (camouflaged)
    return {falling ? kShade : std::array{U'▒', U'▒'}, Style(indexed(0), deep), half};
  if (theme == ThemeChoice::Basic)
    return {kBlank, Style(indexed(0), deep, falling ? kPlain : kUnderline), color};
  if (depth == Depth::Sixteen && falling) {  // the Linux console has no bright backgrounds
    return {{U'█', U'█'}, Style(color, deep), color};
  }
  return solid(color);
}

std::array<Style, 7> tones_for(const Display& display) {
  const auto tone = [&](Hue on_dark, Hue on_light, int attributes = kPlain) {
    return Style((display.light ? on_light : on_dark).at(display.depth), kDefaultColor, attributes);
  };
  // These stay readable on either background, in case the guess is wrong.
  const Style dim =
      display.depth > Depth::Sixteen ? tone({0x8A90A0, 245, 0}, {0x666C78, 242, 0}) : Style{};
  const Style frame = display.depth > Depth::Sixteen ? tone({0x646B7D, 242, 0}, kGrey) : Style{};
  return {Style{},
          dim,
          Style{}.with(kBold),
          tone({0x2FB8D0, 38, 6}, {0x00739E, 25, 4}, kBold),
          tone({0x45BE55, 35, 2}, {0x1B7F2A, 28, 2}, kBold),
          tone({0xF5545F, 203, 9}, {0xC41E2E, 160, 1}, kBold),
          frame};
}

ThemeChoice theme_for(const Settings& settings, const Rules& rules) {
  if (settings.theme != ThemeChoice::ByRules) return settings.theme;
  if (rules.look == Look::Brackets) return ThemeChoice::Brackets;
  return rules.look == Look::Basic ? ThemeChoice::Basic : ThemeChoice::Standard;
}

}  // namespace

Theme::Theme(Display display, const Settings& settings, const Rules& rules)
    : display_(display),
      walls_{U'│', U'│', U'┊', U'─', U'└', U'┘'},
      ghost_(settings.ghost == Switch::ByRules ? rules.ghost : settings.ghost == Switch::On),
      effects_(settings.effects),
      shakes_(effects_ && rules.look == Look::Shaking) {
  const ThemeChoice theme = theme_for(settings, rules);
  if (theme == ThemeChoice::Brackets) {
    display.depth = Depth::None;
    walls_ = {'<', '>', ':', '=', '<', '>'};
  }
  tones_ = tones_for(display);

  const bool rich = display.depth > Depth::Sixteen && theme != ThemeChoice::Basic;
  const Color grey =
      kGrey.at(rich || display.depth == Depth::None ? display.depth : Depth::Sixteen);
  const Paint stone =
      rich ? solid(grey)
           : drawn(theme == ThemeChoice::Brackets ? std::array{U'#', U'#'} : std::array{U'▒', U'▒'},
                   grey);
  const Hue ash = display.light ? Hue{0xB4B8C0, 249, 0} : Hue{0x474B56, 239, 0};
  for (std::uint8_t cell = 1; cell <= kGarbage; ++cell) {
    const auto set = [&](Layer layer, const Paint& paint) {
      paints_[static_cast<int>(layer)][cell] = paint;
    };
    const bool shape = cell <= kShapes;
    const Paint settled = shape ? block(theme, display, cell - 1, false) : stone;
    const Paint falling = shape ? block(theme, display, cell - 1, true) : stone;
    set(Layer::Settled, settled);
    set(Layer::Falling, falling);
    set(Layer::Dead, rich ? solid(ash.at(display.depth)) : settled);
    set(Layer::Flash, {{U'═', U'═'}, Style().with(kBold), grey});
    set(Layer::Hint,
        {{'(', ')'}, Style().with(kBold), (display.light ? kInk : kChalk).at(display.depth)});
    Paint ghost = drawn(theme == ThemeChoice::Brackets ? std::array{U':', U':'} : kShade,
                        (display.light ? settled : falling).solid);
    ghost.solid = rich ? ash.at(display.depth) : grey;
    set(Layer::Ghost, ghost);
  }
}

}  // namespace blocks
