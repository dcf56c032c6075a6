#include "view/color.hpp"

#include <algorithm>

namespace blocks {
namespace {

// The red, green and blue of a colour, each from 0 to 255.
using Channels = std::array<int, 3>;

Channels channels_of(Rgb color) {
  return {static_cast<int>(color >> 16 & 0xFF), static_cast<int>(color >> 8 & 0xFF),
          static_cast<int>(color & 0xFF)};
}

// After the 16 ANSI colours comes a 6x6x6 colour cube, in which each channel has these values.
constexpr int kFirstCubeIndex = 16;
constexpr std::array kCubeValues = {0, 95, 135, 175, 215, 255};
// After the cube comes a ramp of greys, with the values 8, 18, 28 and so on.
constexpr int kFirstGreyIndex = 232;
constexpr int kGreyCount = 24;
constexpr int kFirstGreyValue = 8;
constexpr int kGreySpacing = 10;

// Returns the position in kCubeValues that is nearest to a channel. A tie goes to the higher value.
int nearest_cube_step(int channel) {
  int step = 0;
  while (step + 1 < std::ssize(kCubeValues) &&
         2 * channel >= kCubeValues[step] + kCubeValues[step + 1]) {
    ++step;
  }
  return step;
}

int nearest_cube_index(const Channels& color) {
  const auto [red, green, blue] = color;
  return kFirstCubeIndex + 36 * nearest_cube_step(red) + 6 * nearest_cube_step(green) +
         nearest_cube_step(blue);
}

// Returns the index of the nearest colour in the cube or the nearest grey, whichever is closer.
int nearest_index(Rgb color) {
  const Channels channels = channels_of(color);
  const int mean = (channels[0] + channels[1] + channels[2]) / 3;
  const int grey_step =
      std::clamp((mean - kFirstGreyValue + kGreySpacing / 2) / kGreySpacing, 0, kGreyCount - 1);
  int cube_distance = 0;
  int grey_distance = 0;
  for (const int channel : channels) {
    const int cube_error = channel - kCubeValues[nearest_cube_step(channel)];
    const int grey_error = channel - (kFirstGreyValue + kGreySpacing * grey_step);
    cube_distance += cube_error * cube_error;
    grey_distance += grey_error * grey_error;
  }
  return grey_distance < cube_distance ? kFirstGreyIndex + grey_step : nearest_cube_index(channels);
}

// Returns the colour's hue at full saturation, with its channels stretched to run from `low` to
// `high`. The colour must not be a grey.
Channels stretched_hue(Channels color, int low, int high) {
  const auto [min, max] = std::minmax({color[0], color[1], color[2]});
  for (int& channel : color) {
    const int percent = (channel - min) * 100 / (max - min);
    channel = low + (high - low) * percent / 100;
  }
  return color;
}

}  // namespace

Rgb blend(Rgb from, Rgb to, int percent) {
  const Channels start = channels_of(from);
  const Channels end = channels_of(to);
  Rgb result = 0;
  for (int i = 0; i < 3; ++i)
    result = result << 8 | (start[i] + (end[i] - start[i]) * percent / 100);
  return result;
}

int brightness_of(Rgb color) {
  const auto [red, green, blue] = channels_of(color);
  return (30 * red + 59 * green + 11 * blue) / 100;
}

// The three bits of an ANSI colour stand for red, green and blue. A bit is set if its channel is
// at least 60% of the strongest channel.
int nearest_ansi(Rgb color) {
  const auto [red, green, blue] = channels_of(color);
  const int threshold = std::max({red, green, blue}) * 6 / 10;
  return (red >= threshold ? 1 : 0) + (green >= threshold ? 2 : 0) + (blue >= threshold ? 4 : 0);
}

Color AdaptiveColor::at(ColorDepth depth) const {
  switch (depth) {
    case ColorDepth::TrueColor: return rgb(true_color);
    case ColorDepth::Indexed: return indexed(index != 0 ? index : nearest_index(true_color));
    case ColorDepth::Sixteen: return indexed(ansi);
    default: return kDefaultColor;
  }
}

AdaptiveColor tint(Rgb color, Rgb background, int percent) {
  // A colour whose channels differ by less than this is nearly grey, and has no hue to keep.
  constexpr int kMinChroma = 40;
  const Rgb blended = blend(background, color, percent);
  const Channels channels = channels_of(color);
  const auto [min, max] = std::minmax({channels[0], channels[1], channels[2]});
  if (max - min < kMinChroma) return {blended};

  const bool light_background = brightness_of(background) >= 128;
  if (light_background) {
    const bool very_faint = percent < 30;
    const Channels pale =
        very_faint ? stretched_hue(channels, 215, 255) : stretched_hue(channels, 145, 225);
    return {blended, nearest_cube_index(pale)};
  }
  // Navy is so dark that it would look like a hole in the stack, so slate blue replaces it.
  constexpr Channels kSlateBlue = {95, 95, 135};
  const Channels dark = stretched_hue(channels, 0, 100);
  const bool is_navy = nearest_cube_step(dark[0]) == 0 && nearest_cube_step(dark[1]) == 0;
  return {blended, nearest_cube_index(is_navy ? kSlateBlue : dark)};
}

}  // namespace blocks
