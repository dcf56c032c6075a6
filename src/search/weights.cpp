// The bot's weights, in the order of Feature. tests/tools/tune.cpp finds them by self-play.
#include "search/evaluate.hpp"

namespace blocks {

const Weights& weights_for(Aim aim) {
  // clang-format off
  static constexpr std::array<Weights, 3> kByAim = {{
      // survive
      {49, -262, -122, -350, -6, -169, -115, 0, -5, 0, 0, -19, -75, 0, 0, 0, 0, 0, 0,
       -145, 0, 126, 0, 0, 0},
      // attack
      {-84, -137, -337, -100, -25, -21, 2, 132, 12, -10, 18, -36, 0, 49, 135, 519, 233, 51, -35,
       -4, -73, 0, 182, -225, 196},
      // dig
      {-124, -69, -227, -392, 3, -50, -55, 0, -47, -2, -16, -19, 0, 0, 0, 0, 0, 0, -101,
       -10, 0, 61, 0, 0, 305},
  }};
  // clang-format on
  return kByAim[static_cast<int>(aim)];
}

}  // namespace blocks
