#include "view/palette.hpp"

namespace blocks {
namespace {

// clang-format off

// In these three palettes each line is a piece: first its falling colour, then its locked colour.

// No two of these colours have the same brightness, so they can be told apart in greyscale.
constexpr Palette kVivid = {{
    {{0x54E2F2,  81, 14}, {0x47C0CE,  38, 6}},
    {{0xFFDF3F, 220, 11}, {0xE2C234, 178, 3}},
    {{0xC06CF0, 135, 13}, {0xA35CCC,  98, 5}},
    {{0x3CDC5C,  77, 10}, {0x33BB4E,  35, 2}},
    {{0xE8435A, 203,  9}, {0xC5394C, 160, 1}},
    {{0x4663F3,  63, 12}, {0x3B54CF,  26, 4}},
    {{0xFF992E, 208, 15}, {0xD98227, 166, 7}},
}};

constexpr Palette kFlat = {{
    {{0x45E3F5,  45, 14}, {0x1FA3B8,  31, 6}},
    {{0xFFDC3C, 220, 11}, {0xCDA51E, 178, 3}},
    {{0xCE86FF, 177, 13}, {0x9352C9,  98, 5}},
    {{0x6BE872,  83, 10}, {0x3CA64A,  34, 2}},
    {{0xFF6B76, 203,  9}, {0xC93F4E, 161, 1}},
    {{0x6796FF,  69, 12}, {0x3C62CC,  26, 4}},
    {{0xFFA347, 214, 15}, {0xD27322, 166, 7}},
}};

// This is based on Okabe and Ito's palette, which suits the common kinds of colour blindness.
constexpr Palette kColorblind = {{
    {{0x9AD6F7, 117, 14}, {0x56B4E9,  74, 6}},
    {{0xFAF27A, 228, 11}, {0xD6CA30, 184, 3}},
    {{0xEBAED0, 218, 13}, {0xCC79A7, 175, 5}},
    {{0x3FD1A6,  43, 10}, {0x009E73,  36, 2}},
    {{0xFF8C3A, 209,  9}, {0xD55E00, 166, 1}},
    {{0x4AA3E0,  39, 12}, {0x2A85C2,  32, 4}},
    {{0xF2F2F2, 255, 15}, {0xBBBBBB, 250, 7}},
}};

// These palettes list only the colours of the falling pieces. derive_palette() adds the others.
using RgbPalette = std::array<Rgb, kShapes>;
constexpr RgbPalette kPastel = {0x9AE3E6, 0xFBE7A1, 0xCDA9F2, 0xA9E2A4, 0xF592A8, 0x93AEF7, 0xFBB98A};
constexpr RgbPalette kNeon =   {0x00F5FF, 0xFAFF00, 0xD233FF, 0x2BFF70, 0xFF1F7A, 0x3D6BFF, 0xFF8A00};
constexpr RgbPalette kEarth =  {0x7DB8A8, 0xE8C15A, 0xB07FA6, 0x98AD4A, 0xCC5A48, 0x5A84A8, 0xDE8B45};

// Each line is a level's first and second colour, in the hues that the NES gives that level.
constexpr std::array<std::array<AdaptiveColor, 2>, kLevelPalettes> kLevelColors = {{
    {{{0x2F66F5,  27, 4}, {0x4FC3FA,  81, 6}}},
    {{{0x1FA834,  34, 2}, {0xAEE62E, 154, 3}}},
    {{{0xC92BC4, 164, 5}, {0xF78AF0, 213, 1}}},
    {{{0x2F66F5,  27, 4}, {0x5CD95A,  77, 2}}},
    {{{0xE3236B, 161, 5}, {0x55E89B,  85, 2}}},
    {{{0x45DB90,  78, 2}, {0x7391FA, 105, 4}}},
    {{{0xF04A22, 202, 1}, {0x9C9692, 247, 6}}},
    {{{0x7450F7,  99, 5}, {0xB81D3C, 124, 1}}},
    {{{0x2F66F5,  27, 4}, {0xF04A22, 202, 1}}},
    {{{0xF04A22, 202, 1}, {0xFCA949, 215, 3}}},
}};
// clang-format on

// A locked piece is darker than a falling piece. It is darkened further, up to a limit, if the two
// would otherwise get the same indexed colour.
PieceColors derive_piece_colors(Rgb color, int ansi) {
  const AdaptiveColor falling = {.true_color = color, .ansi = ansi + kAnsiNormalColors};
  AdaptiveColor locked = {.ansi = ansi};
  for (const int percent_darker : {16, 20, 25, 30, 35, 40}) {
    locked.true_color = blend(color, kBlack, percent_darker);
    if (locked.at(ColorDepth::Indexed) != falling.at(ColorDepth::Indexed)) break;
  }
  return {falling, locked};
}

// With only 16 colours, every palette looks the same as the default palette.
Palette derive_palette(const RgbPalette& colors) {
  Palette palette;
  for (int i = 0; i < kShapes; ++i)
    palette[i] = derive_piece_colors(colors[i], kVivid[i].locked.ansi);
  return palette;
}

Palette base_palette(ThemeChoice theme, PaletteChoice choice) {
  switch (choice) {
    case PaletteChoice::Vivid: return kVivid;
    case PaletteChoice::Pastel: return derive_palette(kPastel);
    case PaletteChoice::Neon: return derive_palette(kNeon);
    case PaletteChoice::Earth: return derive_palette(kEarth);
    case PaletteChoice::ByTheme: break;
  }
  if (theme == ThemeChoice::Flat) return kFlat;
  if (theme == ThemeChoice::Colorblind) return kColorblind;
  return kVivid;
}

}  // namespace

Palette palette_for(ThemeChoice theme, const Settings& settings) {
  Palette palette = base_palette(theme, settings.palette);
  for (int i = 0; i < kShapes; ++i) {
    if (const std::optional<Rgb> custom = settings.piece_colors[i])
      palette[i] = derive_piece_colors(*custom, nearest_ansi(*custom));
  }
  return palette;
}

BlockKind block_kind_of(Shape shape) {
  if (shape == Shape::J || shape == Shape::S) return BlockKind::FirstColor;
  return shape == Shape::Z || shape == Shape::L ? BlockKind::SecondColor : BlockKind::Framed;
}

// A piece keeps its colour when it locks, except among the 16 ANSI colours.
Palette level_palette(int level, bool light_background) {
  const auto& [first, second] = kLevelColors[level % kLevelPalettes];
  const AdaptiveColor white = {
      .true_color = blend(kWhite, first.true_color, light_background ? 30 : 8), .ansi = kAnsiWhite};
  const std::array color_by_kind = {white, first, second};
  Palette palette;
  for (int i = 0; i < kShapes; ++i) {
    const AdaptiveColor color =
        color_by_kind[static_cast<int>(block_kind_of(static_cast<Shape>(i)))];
    palette[i] = {color, color};
    palette[i].falling.ansi += kAnsiNormalColors;
  }
  return palette;
}

}  // namespace blocks
