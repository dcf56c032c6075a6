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

}  // namespace blocks
