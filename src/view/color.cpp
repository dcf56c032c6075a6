#include "view/color.hpp"

#include <algorithm>

namespace blocks {
namespace {

using Channels = std::array<int, 3>;

Channels channels_of(Rgb color) {
  return {static_cast<int>(color >> 16 & 0xFF), static_cast<int>(color >> 8 & 0xFF),
          static_cast<int>(color & 0xFF)};
}

// From 16 on, the 256 are a cube with these levels on each side, and then 24 greys.
constexpr std::array kCubeLevels = {0, 95, 135, 175, 215, 255};

int cube_step(int channel) { return channel < 48 ? 0 : std::max((channel - 35) / 40, 1); }

int cube_index(const Channels& color) {
  return 16 + 36 * cube_step(color[0]) + 6 * cube_step(color[1]) + cube_step(color[2]);
}

int nearest_index(Rgb hex) {
  const Channels color = channels_of(hex);
  const int grey = std::clamp(((color[0] + color[1] + color[2]) / 3 - 3) / 10, 0, 23);
  int from_cube = 0;
  int from_grey = 0;
  for (const int channel : color) {
    const int cube_miss = channel - kCubeLevels[cube_step(channel)];
    const int grey_miss = channel - (8 + 10 * grey);
    from_cube += cube_miss * cube_miss;
    from_grey += grey_miss * grey_miss;
  }
  return from_grey < from_cube ? 232 + grey : cube_index(color);
}

}  // namespace

Rgb mixed(Rgb from, Rgb to, int percent) {
  const Channels a = channels_of(from);
  const Channels b = channels_of(to);
  Rgb result = 0;
  for (int i = 0; i < 3; ++i) result = result << 8 | (a[i] + (b[i] - a[i]) * percent / 100);
  return result;
}

int brightness_of(Rgb color) {
  const auto [red, green, blue] = channels_of(color);
  return (30 * red + 59 * green + 11 * blue) / 100;
}

Color Hue::at(Depth depth) const {
  switch (depth) {
    case Depth::True: return rgb(hex);
    case Depth::Indexed: return indexed(index != 0 ? index : nearest_index(hex));
    case Depth::Sixteen: return indexed(basic);
    default: return kDefaultColor;
  }
}

Hue tint(Rgb color, Rgb behind, int percent) {
  Channels pure = channels_of(color);
  const auto [least, most] = std::minmax({pure[0], pure[1], pure[2]});
  const Rgb hex = mixed(behind, color, percent);
  if (most - least < 40) return {hex};
  const bool on_light = brightness_of(behind) >= 128;
  for (int& channel : pure) {
    const int share = (channel - least) * 100 / (most - least);
    channel = !on_light ? share : percent < 30 ? 215 + share * 4 / 10 : 145 + share * 8 / 10;
  }
  if (!on_light && pure[0] < 48 && pure[1] < 48)
    pure = {95, 95, 135};  // navy would pass for a hole
  return {hex, cube_index(pure)};
}

int nearest_basic(Rgb color) {
  const auto [red, green, blue] = channels_of(color);
  const int half = std::max({red, green, blue}) * 6 / 10;
  return (red >= half ? 1 : 0) + (green >= half ? 2 : 0) + (blue >= half ? 4 : 0);
}

namespace {

// Each is in the order I, O, T, S, Z, J, L.
// clang-format off

// No two are of the same lightness, so they stay apart in grey.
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

using Colors = std::array<Rgb, kShapes>;
constexpr Colors kPastel = {0x9AE3E6, 0xFBE7A1, 0xCDA9F2, 0xA9E2A4, 0xF592A8, 0x93AEF7, 0xFBB98A};
constexpr Colors kNeon =   {0x00F5FF, 0xFAFF00, 0xD233FF, 0x2BFF70, 0xFF1F7A, 0x3D6BFF, 0xFF8A00};
constexpr Colors kEarth =  {0x7DB8A8, 0xE8C15A, 0xB07FA6, 0x98AD4A, 0xCC5A48, 0x5A84A8, 0xDE8B45};
// clang-format on

Shades shades_of(Rgb color, int basic) {
  Shades shades{{color, 0, basic + 8}, {mixed(color, kBlack, 16), 0, basic}};
  const auto same = [&] {
    return shades.deep.at(Depth::Indexed) == shades.bright.at(Depth::Indexed);
  };
  for (int darker = 20; darker <= 40 && same(); darker += 5)
    shades.deep.hex = mixed(color, kBlack, darker);
  return shades;
}

// With only 16 colours, every palette is the usual one.
Palette from_colors(const Colors& colors) {
  Palette palette;
  for (int i = 0; i < kShapes; ++i) palette[i] = shades_of(colors[i], kVivid[i].deep.basic);
  return palette;
}

Palette chosen_palette(ThemeChoice theme, PaletteChoice choice) {
  switch (choice) {
    case PaletteChoice::Vivid: return kVivid;
    case PaletteChoice::Pastel: return from_colors(kPastel);
    case PaletteChoice::Neon: return from_colors(kNeon);
    case PaletteChoice::Earth: return from_colors(kEarth);
    case PaletteChoice::ByTheme: break;
  }
  return theme == ThemeChoice::Flat         ? kFlat
         : theme == ThemeChoice::Colorblind ? kColorblind
                                            : kVivid;
}

}  // namespace

Palette palette_for(ThemeChoice theme, const Settings& settings) {
  Palette palette = chosen_palette(theme, settings.palette);
  for (int i = 0; i < kShapes; ++i) {
    if (const std::optional<Rgb> own = settings.piece_colors[i])
      palette[i] = shades_of(*own, nearest_basic(*own));
  }
  return palette;
}

}  // namespace blocks
