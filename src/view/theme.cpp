#include "view/theme.hpp"

#include <algorithm>

#include "view/palette.hpp"

namespace blocks {
namespace {

using GlyphPair = std::array<char32_t, 2>;

constexpr GlyphPair kBlankGlyphs = {' ', ' '};
constexpr GlyphPair kLightShadeGlyphs = {U'░', U'░'};
constexpr GlyphPair kMediumShadeGlyphs = {U'▒', U'▒'};
constexpr GlyphPair kBracketGlyphs = {'[', ']'};
constexpr GlyphPair kHashGlyphs = {'#', '#'};
// The colorblind theme gives each piece a pattern, in the order I, O, T, S, Z, J, L.
constexpr std::array<GlyphPair, kShapes> kPiecePatterns = {
    {{'=', '='}, {'[', ']'}, {'+', '+'}, {'/', '/'}, {'\\', '\\'}, {'<', '<'}, {'>', '>'}}};
// Without colour, each BlockKind has a pattern.
constexpr std::array<GlyphPair, 3> kBlockKindPatterns = {kBracketGlyphs, kHashGlyphs, {'<', '>'}};

constexpr WallGlyphs kSolidWalls = {U'▐', U'▌', U'▕', U'▏', U'▀', U'▝', U'▘', 0};
constexpr WallGlyphs kLineWalls = {U'│', U'│', U'┊', U'┊', U'─', U'└', U'┘', U'█'};
constexpr WallGlyphs kBracketWalls = {'<', '>', ':', ':', '=', '<', '>', '#'};

constexpr AdaptiveColor kGarbageColor = {0x7C8290, 244, kAnsiGrey};
constexpr AdaptiveColor kPatternColor = {0x101010, kBlackIndex, kAnsiBlack};

ThemeChoice resolve_theme(const Settings& settings, const Rules& rules) {
  if (settings.theme != ThemeChoice::ByRules) return settings.theme;
  if (rules.look == Look::Brackets) return ThemeChoice::Brackets;
  if (rules.look == Look::Basic) return ThemeChoice::Basic;
  return ThemeChoice::Standard;
}

// A theme, a palette or a colour that the player has chosen wins over the colours of the levels.
bool colors_change_by_level(const Settings& settings, const Rules& rules) {
  const auto is_set = [](const std::optional<Rgb>& color) { return color.has_value(); };
  return rules.look == Look::ByLevel && settings.theme == ThemeChoice::ByRules &&
         settings.palette == PaletteChoice::ByTheme &&
         std::none_of(settings.piece_colors.begin(), settings.piece_colors.end(), is_set);
}

// Returns true if the theme's wells have a tinted background with a grid of dots.
bool has_dotted_well(ThemeChoice theme) {
  return theme == ThemeChoice::Standard || theme == ThemeChoice::Colorblind;
}

WallGlyphs walls_for(ThemeChoice theme, const Display& display) {
  if (theme == ThemeChoice::Brackets) return kBracketWalls;
  if (!has_dotted_well(theme) || display.glyphs != Glyphs::Unicode) return kLineWalls;
  WallGlyphs walls = kSolidWalls;
  // Without colour, a meter can be seen only if it has a glyph of its own.
  if (display.color_depth == ColorDepth::None) walls.meter = U'█';
  return walls;
}

std::array<Style, kTones> tone_styles_for(const Display& display) {
  std::array<Style, kTones> styles;
  const auto set = [&](Tone tone, AdaptiveColor on_dark, AdaptiveColor on_light, int attributes) {
    const AdaptiveColor color = display.light_background ? on_light : on_dark;
    // A tone uses the default text colour if it has no ANSI colour, or would match the background.
    const bool unusable = display.color_depth == ColorDepth::Sixteen &&
                          (color.ansi == 0 || color.ansi == display.ansi_background);
    styles[static_cast<int>(tone)] =
        Style(unusable ? kDefaultColor : color.at(display.color_depth), kDefaultColor, attributes);
  };
  // Each of these colours is readable on either background, in case the background is misdetected.
  set(Tone::Dim, {0x8A90A0, 245}, {0x666C78, 242}, kPlain);
  set(Tone::Frame, {0x454C61, 239}, {0xA6ACB9, 248}, kPlain);
  set(Tone::Accent, {0x38C6E0, 38, 6}, {0x00739E, 25, 4}, kBold);
  set(Tone::Good, {0x4CC95E, 41, 2}, {0x1B7F2A, 28, 2}, kBold);
  set(Tone::Warn, {0xF5C231, 214, 3}, {0xB86E00, 130, 3}, kBold);
  set(Tone::Bad, {0xF5545F, 203, 9}, {0xC41E2E, 160, 1}, kBold);
  styles[static_cast<int>(Tone::Strong)] = Style().with(kBold);
  return styles;
}

// Returns the background colour of a well, which is the terminal's own unless the theme tints it.
Rgb well_background_for(ThemeChoice theme, const Display& display) {
  constexpr Rgb kAssumedDarkBackground = 0x0C0D11;
  constexpr Rgb kDarkBlue = 0x20305A;
  constexpr Rgb kLightBlue = 0x9AA8E0;
  const Rgb background =
      display.background_rgb.value_or(display.light_background ? kWhite : kAssumedDarkBackground);
  if (!has_dotted_well(theme)) return background;
  return blend(background, display.light_background ? kDarkBlue : kLightBlue, 6);
}

// Returns a paint that is only glyphs, on the terminal's own background.
Paint glyph_paint(GlyphPair glyphs, Color color = kDefaultColor, int attributes = kPlain) {
  return {glyphs, Style(color, kDefaultColor, attributes), color};
}

// Works out how each layer looks in one theme on one display.
class PaintBuilder {
 public:
  PaintBuilder(ThemeChoice theme, const Display& display, const Settings& settings)
      : theme_(theme),
        display_(display),
        depth_(theme == ThemeChoice::Basic ? std::min(display.color_depth, ColorDepth::Sixteen)
                                           : display.color_depth),
        palette_(palette_for(theme, settings)),
        well_background_(well_background_for(theme, display)) {}

  void use_colors_of_level(int level) {
    by_level_ = true;
    palette_ = level_palette(level, display_.light_background);
  }

  Paint paint(Layer layer, int cell, int shade) const {
    switch (layer) {
      case Layer::Transparent: break;
      case Layer::Empty: return empty_cell(shade == 0 ? kDotGlyphs : kBlankGlyphs);
      case Layer::LargeText:
      case Layer::Caption: return empty_cell(kBlankGlyphs);
      case Layer::Glow: return glow(cell, shade);
      case Layer::Ghost: return ghost_block(cell);
      case Layer::Dead: return dead_block(cell);
      case Layer::Locked: return is_piece(cell) ? piece_block(cell, layer) : garbage_block(shade);
      case Layer::Flash: return flashing_block(cell, shade);
      case Layer::Falling: return is_piece(cell) ? piece_block(cell, layer) : garbage_block(0);
    }
    return {};
  }

  // Returns a form of the cell's colour that is readable as text on the terminal's background.
  Color text_color(int cell) const {
    if (!is_piece(cell)) return can_blend() ? kGarbageColor.at(depth_) : kDefaultColor;
    if (matches_background(cell)) return kDefaultColor;
    const PieceColors& colors = palette_[cell - 1];
    if (!display_.light_background) return colors.falling.at(depth_);
    const AdaptiveColor darkened = {.true_color = blend(colors.locked.true_color, kBlack, 25),
                                    .ansi = colors.locked.ansi};
    return darkened.at(depth_);
  }

 private:
  static constexpr GlyphPair kDotGlyphs = {' ', U'·'};

  static bool is_piece(int cell) { return cell > kEmpty && cell <= kShapes; }

  // Returns true if there are enough colours to show a mix of two of them.
  bool can_blend() const { return depth_ > ColorDepth::Sixteen; }

  static BlockKind kind_of(int cell) { return block_kind_of(static_cast<Shape>(cell - 1)); }

  Rgb rgb_of(int cell) const {
    return is_piece(cell) ? palette_[cell - 1].falling.true_color : kGarbageColor.true_color;
  }

  Color nearest(Rgb color) const { return AdaptiveColor{color}.at(depth_); }

  Color dot_color() const {
    return nearest(blend(well_background_, display_.light_background ? kBlack : kWhite, 17));
  }

  // Returns true if a piece could vanish against the terminal's background. That can happen with
  // the 16 ANSI colours, and in the colorblind theme, which has a white piece.
  bool matches_background(int cell) const {
    if (depth_ != ColorDepth::Sixteen && theme_ != ThemeChoice::Colorblind) return false;
    const int ansi = palette_[cell - 1].locked.ansi;
    return ansi == display_.ansi_background % kAnsiNormalColors ||
           (display_.light_background && ansi == kAnsiWhite);
  }

  // Returns a filled block. In the standard theme it has a line along its right and bottom edges.
  Paint filled_block(Color fill, Color edge) const {
    if (theme_ != ThemeChoice::Standard) return {kBlankGlyphs, Style(kDefaultColor, fill), fill};
    // The Linux console shows an underline as a colour, so it gets the ASCII form of the edges.
    if (display_.glyphs != Glyphs::Unicode) return {{'_', '|'}, Style(edge, fill), fill, true};
    return {{' ', U'▕'}, Style(edge, fill, kUnderline), fill, true};
  }

  // Returns a filled block whose edges are `edge_percent` darker than its fill.
  Paint shaded_block(AdaptiveColor fill, int edge_percent) const {
    return filled_block(fill.at(depth_), nearest(blend(fill.true_color, kBlack, edge_percent)));
  }

  // The frame has the level's first colour, which is that of the J.
  Paint framed_block(AdaptiveColor fill) const {
    Paint paint =
        filled_block(fill.at(depth_), palette_[static_cast<int>(Shape::J)].locked.at(depth_));
    paint.has_left_edge = display_.glyphs == Glyphs::Unicode;
    return paint;
  }

  // Returns a cell of the well's background in the given colour.
  Paint background_cell(GlyphPair glyphs, Color color) const {
    return {glyphs, Style(dot_color(), color), color};
  }

  Paint empty_cell(GlyphPair glyphs) const {
    if (!has_dotted_well(theme_)) return {};
    if (can_blend()) return background_cell(glyphs, nearest(well_background_));
    return {glyphs, depth_ == ColorDepth::None ? Style().with(kFaint) : Style(indexed(kAnsiGrey))};
  }

  Paint monochrome_piece_block(int cell, bool falling) const {
    if (theme_ == ThemeChoice::Brackets) return glyph_paint(falling ? kBracketGlyphs : kHashGlyphs);
    GlyphPair glyphs = falling ? kBlankGlyphs : kBracketGlyphs;
    if (theme_ == ThemeChoice::Colorblind) glyphs = kPiecePatterns[cell - 1];
    if (by_level_ && !falling) glyphs = kBlockKindPatterns[static_cast<int>(kind_of(cell))];
    return glyph_paint(glyphs, kDefaultColor, falling ? kReverse : kPlain);
  }

  // The layer is Layer::Falling or Layer::Locked.
  Paint piece_block(int cell, Layer layer) const {
    const bool falling = layer == Layer::Falling;
    if (depth_ == ColorDepth::None) return monochrome_piece_block(cell, falling);

    const PieceColors& colors = palette_[cell - 1];
    const AdaptiveColor fill = falling ? colors.falling : colors.locked;
    const Color color = fill.at(depth_);
    const Color locked_color = colors.locked.at(depth_);
    const Color black = indexed(kAnsiBlack);
    Color half_scale_color = color;
    if (matches_background(cell)) half_scale_color = falling ? indexed(kAnsiGrey) : black;

    if (theme_ == ThemeChoice::Colorblind) {
      return {kPiecePatterns[cell - 1],
              Style(kPatternColor.at(depth_), color, falling ? kBold : kPlain), half_scale_color};
    }
    if (matches_background(cell)) {
      return {falling ? kLightShadeGlyphs : kMediumShadeGlyphs, Style(black, locked_color),
              half_scale_color};
    }
    if (by_level_ && kind_of(cell) == BlockKind::Framed && (can_blend() || !falling))
      return framed_block(fill);
    if (can_blend()) return shaded_block(fill, falling ? 32 : 42);
    if (theme_ == ThemeChoice::Basic)
      return {kBlankGlyphs, Style(black, locked_color, falling ? kPlain : kUnderline), color};
    // The Linux console has no bright backgrounds, so a bright block is drawn in the foreground.
    if (falling) return {{U'█', U'█'}, Style(color, locked_color), color};
    return filled_block(color, black);
  }

  Paint garbage_block(int shade) const {
    if (can_blend()) return shaded_block({blend(kGarbageColor.true_color, kBlack, 18 * shade)}, 45);
    if (theme_ == ThemeChoice::Brackets) return glyph_paint(kHashGlyphs);

    const Color grey = kGarbageColor.at(depth_);
    Paint paint = glyph_paint(kMediumShadeGlyphs, grey);
    if (has_dotted_well(theme_)) {
      // Rows of garbage are told apart by an underline. The Linux console has none, so there the
      // rows differ in colour.
      if (display_.glyphs == Glyphs::LinuxConsole) {
        if (shade > 0) paint = glyph_paint(kMediumShadeGlyphs, indexed(kAnsiWhite));
      } else if (depth_ == ColorDepth::Sixteen) {
        paint = filled_block(grey, indexed(kAnsiBlack));
      } else {
        paint = glyph_paint(kMediumShadeGlyphs, grey, kUnderline);
      }
    }
    if (shade > 0 && depth_ == ColorDepth::Sixteen) paint.half_scale_color = indexed(kAnsiWhite);
    return paint;
  }

  // A dead block is grey, with a trace of its piece's colour.
  Paint dead_block(int cell) const {
    if (theme_ == ThemeChoice::Brackets) return glyph_paint({'x', 'x'});
    if (!can_blend()) return garbage_block(0);
    const Rgb grey = blend(well_background_, kGarbageColor.true_color, 45);
    return shaded_block({blend(grey, rgb_of(cell), 8)}, display_.light_background ? 20 : 40);
  }

  Paint ghost_block(int cell) const {
    if (can_blend() && has_dotted_well(theme_)) {
      const AdaptiveColor color =
          tint(rgb_of(cell), well_background_, display_.light_background ? 40 : 32);
      return background_cell(kBlankGlyphs, color.at(depth_));
    }
    const GlyphPair glyphs =
        theme_ == ThemeChoice::Brackets ? GlyphPair{':', ':'} : kLightShadeGlyphs;
    Paint paint = glyph_paint(glyphs, text_color(cell));
    paint.half_scale_color = can_blend()
                                 ? nearest(blend(well_background_, kGarbageColor.true_color, 50))
                                 : kGarbageColor.at(depth_);
    return paint;
  }

  Paint glow(int cell, int shade) const {
    if (!can_blend()) {
      if (shade == 0) return empty_cell(kDotGlyphs);
      return {{U'·', U'·'}, Style(text_color(cell))};
    }
    const Color color = display_.light_background
                            ? tint(rgb_of(cell), well_background_, 16 + 6 * shade).at(depth_)
                            : nearest(blend(well_background_, rgb_of(cell), 7 + 7 * shade));
    return background_cell(kBlankGlyphs, color);
  }

  Paint flashing_block(int cell, int shade) const {
    if (!can_blend()) return glyph_paint({'=', '='}, text_color(cell), kBold | kReverse);
    // On a light background a white block would look like a gap, so the flash is weaker there.
    const int percent_white = (shade + 1) * (display_.light_background ? 18 : 28);
    return shaded_block({blend(rgb_of(cell), kWhite, percent_white)}, 15);
  }

  ThemeChoice theme_;
  Display display_;
  // The basic theme limits its blocks to 16 colours, so this may be less than the display's depth.
  ColorDepth depth_;
  Palette palette_;
  Rgb well_background_;
  bool by_level_ = false;
};

}  // namespace

Theme::Theme(Display display, const Settings& settings, const Rules& rules)
    : display_(display),
      shows_ghost_(settings.ghost == OffOnAuto::Auto ? rules.ghost
                                                     : settings.ghost == OffOnAuto::On),
      shows_effects_(settings.effects),
      shakes_well_(settings.effects && rules.look == Look::Shaking) {
  const ThemeChoice theme = resolve_theme(settings, rules);
  // The brackets theme uses no colour, though display() still reports what the terminal can do.
  if (theme == ThemeChoice::Brackets) display.color_depth = ColorDepth::None;
  walls_ = walls_for(theme, display);
  tones_ = tone_styles_for(display);

  PaintBuilder builder(theme, display, settings);
  for (int cell = kEmpty; cell <= kGarbage; ++cell)
    piece_text_styles_[cell] = Style(builder.text_color(cell), kDefaultColor, kBold);

  const bool by_level = colors_change_by_level(settings, rules);
  paints_.resize(by_level ? kLevelPalettes : 1);
  for (int level = 0; level < std::ssize(paints_); ++level) {
    if (by_level) builder.use_colors_of_level(level);
    for (int layer = 0; layer < kLayers; ++layer) {
      for (int cell = kEmpty; cell <= kGarbage; ++cell) {
        for (int shade = 0; shade < kShades; ++shade)
          paints_[level][layer][cell][shade] =
              builder.paint(static_cast<Layer>(layer), cell, shade);
      }
    }
  }
}

}  // namespace blocks
