// Where the wells and the panels beside them go in a window. Panels give way before the well
// shrinks.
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

// Hold is on the left of every well, and next on its right.
struct SideLayout {
  Rect left;  // these two have no width if there is no room
  Rect well;
  Rect right;

  bool operator==(const SideLayout&) const = default;
};

struct Layout {
  Scale scale = Scale::Half;
  Scale rival_scale = Scale::Half;
  std::array<SideLayout, 2> sides{};
  int status_row = 0;  // under the floor, or on it in a window one row short, as tmux leaves 80x24
  bool cramped() const { return status_row < sides[0].well.bottom(); }

  bool operator==(const Layout&) const = default;
};

Size smallest_window(int sides);
Layout lay_out(Size window, const Rules& rules, int sides);

// A game alone, with a rival's bare well on its right, at the same scale or else at half size.
Layout lay_out_race(Size window, const Rules& rules);

// How large the screens that have no well draw their parts.
Scale scale_for_pages(Size window);

}  // namespace blocks
