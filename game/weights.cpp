// The bot's weights, in the order of Feature. tests/tools/tune.cpp finds them by self-play.
#include "game/evaluate.hpp"

namespace blocks {

const Weights& weights_for(Aim aim) {
  // clang-format off
  static constexpr std::array<Weights, 3> kByAim = {{
      {-92, -198, -130, -240, -16, -105, -105, 0, -5, 0, 0, -30, -80, 0, 0, 0, 0, 0, 0, -63, 0, 130, 0, 0, 0},
      {-58, -90, -110, -100, -9, -10, -3, 96, 8, -16, 5, -20, 0, 130, 300, 489, 354, 47, -20, -4, -380, 0, 220, -300, 100},
      {-98, -105, -156, -293, 2, -57, -50, 0, -27, -5, -17, -42, 0, 0, 0, 0, 0, 0, -66, -18, 0, 70, 0, 0, 312},
  }};
  // clang-format on
  return kByAim[static_cast<int>(aim)];
}

}  // namespace blocks
