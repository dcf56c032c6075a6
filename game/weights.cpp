// The bot's weights, in the order of Feature. tests/tools/tune.cpp finds them by self-play.
#include "game/evaluate.hpp"

namespace blocks {

const Weights& weights_for(Aim aim) {
  // clang-format off
  static constexpr std::array<Weights, 3> kByAim = {{
      {49, -262, -122, -350, -6, -169, -115, 0, -5, 0, 0, -19, -75, 0, 0, 0, 0, 0, 0, -145, 0, 126, 0, 0, 0},
      {-58, -90, -110, -100, -9, -10, -3, 96, 8, -16, 5, -20, 0, 130, 300, 489, 354, 47, -20, -4, -380, 0, 220, -300, 100},
      {-124, -69, -227, -392, 3, -50, -55, 0, -47, -2, -16, -19, 0, 0, 0, 0, 0, 0, -101, -10, 0, 61, 0, 0, 305},
  }};
  // clang-format on
  return kByAim[static_cast<int>(aim)];
}

}  // namespace blocks
