#include "view/theme.hpp"

#include "view/color.hpp"

namespace blocks {
namespace {

using Pair = std::array<char32_t, 2>;

constexpr Pair kBlank = {' ', ' '};
constexpr Pair kShade = {U'░', U'░'};
constexpr Pair kDense = {U'▒', U'▒'};
constexpr std::array<Pair, kShapes> kPatterns = {
    {{'=', '='}, {'[', ']'}, {'+', '+'}, {'/', '/'}, {'\\', '\\'}, {'<', '<'}, {'>', '>'}}};

constexpr Walls kSolidWalls = {U'▐', U'▌', U'▕', U'▏', U'▀', U'▝', U'▘', 0};
constexpr Walls kLineWalls = {U'│', U'│', U'┊', U'┊', U'─', U'└', U'┘', U'█'};
constexpr Walls kBracketWalls = {'<', '>', ':', ':', '=', '<', '>', '#'};

constexpr Hue kGrey = {0x7C8290, 244, 8};
constexpr Hue kInk = {0x101010, 16, 0};

Paint solid(Color color) { return {kBlank, Style(kDefaultColor, color), color}; }
Paint drawn(Pair glyphs, Color color = kDefaultColor, int attributes = kPlain) {
  return {glyphs, Style(color, kDefaultColor, attributes), color};
}

ThemeChoice theme_for(const Settings& settings, const Rules& rules) {
  if (settings.theme != ThemeChoice::ByRules) return settings.theme;
  if (rules.look == Look::Brackets) return ThemeChoice::Brackets;
  return rules.look == Look::Basic ? ThemeChoice::Basic : ThemeChoice::Standard;
}

std::array<Style, kTones> tones_for(const Display& display) {
  std::array<Style, kTones> tones;
  const auto set = [&](Tone tone, Hue on_dark, Hue on_light, int attributes) {
    const Hue hue = display.light ? on_light : on_dark;
    const bool lost =
        display.depth == Depth::Sixteen && (hue.basic == 0 || hue.basic == display.background);
    tones[static_cast<int>(tone)] =
        Style(lost ? kDefaultColor : hue.at(display.depth), kDefaultColor, attributes);
  };
  // These stay readable on either background, in case the guess is wrong.
  set(Tone::Dim, {0x8A90A0, 245}, {0x666C78, 242}, kPlain);
  set(Tone::Frame, {0x454C61, 239}, {0xA6ACB9, 248}, kPlain);
  set(Tone::Accent, {0x38C6E0, 38, 6}, {0x00739E, 25, 4}, kBold);
  set(Tone::Good, {0x4CC95E, 41, 2}, {0x1B7F2A, 28, 2}, kBold);
  set(Tone::Warn, {0xF5C231, 214, 3}, {0xB86E00, 130, 3}, kBold);
  set(Tone::Bad, {0xF5545F, 203, 9}, {0xC41E2E, 160, 1}, kBold);
  tones[static_cast<int>(Tone::Strong)] = Style().with(kBold);
  return tones;
}

// Works out how each layer looks in one theme on one display.
class Painter {
 public:
  Painter(ThemeChoice theme, const Display& display, const Settings& settings)
      : theme_(theme),
        display_(display),
        depth_(theme == ThemeChoice::Basic ? std::min(display.depth, Depth::Sixteen)
                                           : display.depth),
        palette_(palette_for(theme, settings)),
        far_(display.light ? kBlack : kWhite),
        paper_(display.background_rgb.value_or(display.light ? kWhite : 0x0C0D11)),
        well_(gridded() ? mixed(paper_, display.light ? 0x20305A : 0x9AA8E0, 6) : paper_) {}

  bool gridded() const {
    return theme_ == ThemeChoice::Standard || theme_ == ThemeChoice::Colorblind;
  }

  Paint paint(Layer layer, int cell, int level) const {
    switch (layer) {
      case Layer::Nothing: return {};
      case Layer::Lettering:
      case Layer::Caption: return empty(1);
      case Layer::Empty: return empty(level);
      case Layer::Glow: return glow(cell, level);
      case Layer::Ghost: return ghost(cell);
      case Layer::Dead: return dead(cell);
      case Layer::Settled: return is_shape(cell) ? block(cell, layer) : stone(level);
      case Layer::Flash: return flash(cell, level);
      case Layer::Falling: break;
    }
    return is_shape(cell) ? block(cell, layer) : stone(0);
  }

  Color ink(int cell) const {
    if (!is_shape(cell)) return rich() ? kGrey.at(depth_) : kDefaultColor;
    if (camouflaged(cell)) return kDefaultColor;
    const Shades& shades = palette_[cell - 1];
    if (!display_.light) return shades.bright.at(depth_);
    return Hue{mixed(shades.deep.hex, kBlack, 25), 0, shades.deep.basic}.at(depth_);
  }

 private:
  static bool is_shape(int cell) { return cell > kEmpty && cell <= kShapes; }
  bool rich() const { return depth_ > Depth::Sixteen; }
  Rgb hex(int cell) const { return is_shape(cell) ? palette_[cell - 1].bright.hex : kGrey.hex; }
  Color at_depth(Rgb color) const { return Hue{color}.at(depth_); }
  Color dots() const { return at_depth(mixed(well_, far_, 17)); }

  // Of the terminal's own background colour, with none of ours behind it.
  bool camouflaged(int cell) const {
    const int basic = palette_[cell - 1].deep.basic;
    const bool same = display_.background % 8 == basic || (display_.light && basic == 7);
    return same && (depth_ == Depth::Sixteen || theme_ == ThemeChoice::Colorblind);
  }

  // The Linux console shows an underline as a colour.
  Paint tile(Color face, Color edge) const {
    if (theme_ != ThemeChoice::Standard) return solid(face);
    if (display_.glyphs != Glyphs::Unicode) return {{'_', '|'}, Style(edge, face), face, true};
    return {{' ', U'▕'}, Style(edge, face, kUnderline), face, true};
  }
  Paint shaded(Hue face, int shadow) const {
    return tile(face.at(depth_), at_depth(mixed(face.hex, kBlack, shadow)));
  }

  Paint empty(int level) const {
    if (!gridded()) return {};
    const Pair glyphs = level == 0 ? Pair{' ', U'·'} : kBlank;
    if (rich()) return {glyphs, Style(dots(), at_depth(well_)), at_depth(well_)};
    return {glyphs, depth_ == Depth::None ? Style().with(kFaint) : Style(indexed(8))};
  }

  Paint block(int cell, Layer layer) const {
    const bool falling = layer == Layer::Falling;
    const bool patterned = theme_ == ThemeChoice::Colorblind;
    if (theme_ == ThemeChoice::Brackets) return falling ? drawn({'[', ']'}) : drawn({'#', '#'});
    if (depth_ == Depth::None) {
      const Pair glyphs = patterned ? kPatterns[cell - 1] : falling ? kBlank : Pair{'[', ']'};
      return drawn(glyphs, kDefaultColor, falling ? kReverse : kPlain);
    }
    const Shades& shades = palette_[cell - 1];
    const Hue hue = falling ? shades.bright : shades.deep;
    const Color deep = shades.deep.at(depth_);
    const Color color = hue.at(depth_);
    const Color half = camouflaged(cell) ? indexed(falling ? 8 : 0) : color;
    if (patterned)
      return {kPatterns[cell - 1], Style(kInk.at(depth_), color, falling ? kBold : kPlain), half};
    if (camouflaged(cell)) return {falling ? kShade : kDense, Style(indexed(0), deep), half};
    if (rich()) return shaded(hue, falling ? 32 : 42);
    if (theme_ == ThemeChoice::Basic)
      return {kBlank, Style(indexed(0), deep, falling ? kPlain : kUnderline), color};
    // The Linux console has no bright backgrounds.
    return falling ? Paint{{U'█', U'█'}, Style(color, deep), color} : tile(color, indexed(0));
  }

  Paint stone(int level) const {
    if (rich()) return shaded({mixed(kGrey.hex, kBlack, 18 * level)}, 45);
    if (theme_ == ThemeChoice::Brackets) return drawn({'#', '#'});
    const bool ruled = gridded() && display_.glyphs != Glyphs::LinuxConsole;
    Paint paint = drawn(kDense, kGrey.at(depth_), ruled ? kUnderline : kPlain);
    if (ruled && depth_ == Depth::Sixteen) paint = tile(indexed(8), indexed(0));
    if (gridded() && !ruled && level > 0) paint = drawn(kDense, indexed(7));
    if (level > 0 && depth_ == Depth::Sixteen) paint.solid = indexed(7);
    return paint;
  }

  Paint dead(int cell) const {
    if (!rich()) return theme_ == ThemeChoice::Brackets ? drawn({'x', 'x'}) : stone(0);
    return shaded({mixed(mixed(well_, kGrey.hex, 45), hex(cell), 8)}, display_.light ? 20 : 40);
  }

  Paint ghost(int cell) const {
    if (rich() && gridded()) {
      const Color color = tint(hex(cell), well_, display_.light ? 40 : 32).at(depth_);
      return {kBlank, Style(dots(), color), color};
    }
    Paint paint = drawn(theme_ == ThemeChoice::Brackets ? Pair{':', ':'} : kShade, ink(cell));
    paint.solid = rich() ? at_depth(mixed(well_, kGrey.hex, 50)) : kGrey.at(depth_);
    return paint;
  }

  Paint glow(int cell, int level) const {
    if (!rich()) return level == 0 ? empty(0) : Paint{{U'·', U'·'}, Style(ink(cell))};
    const Color color = display_.light ? tint(hex(cell), well_, 16 + 6 * level).at(depth_)
                                       : at_depth(mixed(well_, hex(cell), 7 + 7 * level));
    return {kBlank, Style(dots(), color), color};
  }

  // On a light background, white would pass for a gap.
  Paint flash(int cell, int level) const {
    if (!rich()) return {{'=', '='}, Style(ink(cell), kDefaultColor, kBold | kReverse), ink(cell)};
    const int percent = (level + 1) * (display_.light ? 18 : 28);
    return shaded({mixed(hex(cell), kWhite, percent)}, 15);
  }

  ThemeChoice theme_;
  Display display_;
  Depth depth_;
  Palette palette_;
  Rgb far_;  // from the background
  Rgb paper_;
  Rgb well_;
};

}  // namespace

Theme::Theme(Display display, const Settings& settings, const Rules& rules)
    : display_(display),
      walls_(kLineWalls),
      ghost_(settings.ghost == Switch::Auto ? rules.ghost : settings.ghost == Switch::On),
      effects_(settings.effects),
      shakes_(effects_ && rules.look == Look::Shaking) {
  const ThemeChoice theme = theme_for(settings, rules);
  if (theme == ThemeChoice::Brackets) display.depth = Depth::None;
  const Painter painter(theme, display, settings);
  if (theme == ThemeChoice::Brackets) walls_ = kBracketWalls;
  if (painter.gridded() && display.glyphs == Glyphs::Unicode) walls_ = kSolidWalls;
  if (display.depth == Depth::None && walls_.meter == 0) walls_.meter = U'█';
  tones_ = tones_for(display);
  for (int cell = kEmpty; cell <= kGarbage; ++cell) {
    inks_[cell] = Style(painter.ink(cell), kDefaultColor, kBold);
    for (int i = 0; i < kLayers * kLevels; ++i) {
      paints_[i / kLevels][cell][i % kLevels] =
          painter.paint(static_cast<Layer>(i / kLevels), cell, i % kLevels);
    }
  }
}

}  // namespace blocks
