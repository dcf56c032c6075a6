// Where the wells and panels go in a window. Panels give way before the well shrinks.
#pragma once

#include <array>

#include "view/widgets.hpp"

namespace blocks {

// A block is 1 by 1/2, 2 by 1 or 4 by 2 character cells.
enum class Scale { Half = 1, Normal = 2, Large = 4 };
constexpr int columns_of(int blocks, Scale scale) { return blocks * static_cast<int>(scale); }
constexpr int rows_of(int blocks, Scale scale) { return blocks * static_cast<int>(scale) / 2; }

// A well with its walls and its floor.
Rect well_size(const Rules& rules, Scale scale);

struct Layout {
  Scale scale = Scale::Half;
  std::array<Rect, 2> wells{};
  std::array<Rect, 2> panels{};  // to the right of each well; no width if there is no room
  Rect left{};                   // a solo game's other panel
  int status_row = 0;  // under the floor, or on it in a window one row short, as tmux leaves 80x24
  bool cramped() const { return status_row < wells[0].bottom(); }
};

Size smallest_window(int sides);
Layout lay_out(Size window, const Rules& rules, int sides);

}  // namespace blocks
