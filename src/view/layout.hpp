// Decides where the wells and their side panels go in a window, and how large they are drawn. As a
// window gets narrower, the panels shrink or disappear before the well shrinks.
#pragma once

#include <array>

#include "game/setup.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Each value is the width of a block in columns, and also its height in half rows.
enum class Scale { Half = 1, Normal = 2, Large = 4 };

// These two functions convert a length in blocks to terminal columns or rows.
constexpr int columns_of(int blocks, Scale scale) { return blocks * static_cast<int>(scale); }
constexpr int rows_of(int blocks, Scale scale) { return blocks * static_cast<int>(scale) / 2; }

// Returns the width of a frame around a piece preview, which is four blocks wide.
constexpr int preview_frame_width(Scale scale) { return columns_of(4, scale) + 2; }
// Returns the width of a preview frame with one column of padding on each side.
constexpr int padded_frame_width(Scale scale) { return preview_frame_width(scale) + 2; }
// A preview is two blocks tall, and is followed by a blank row or by the frame's bottom border.
constexpr int rows_per_preview(Scale scale) { return rows_of(2, scale) + 1; }

// Returns a rectangle at the origin with the size of a well, including its walls and floor.
Rect well_size(const Rules& rules, Scale scale);

// One player's part of the window. The left panel shows the hold and the right panel shows the
// queue. A panel has zero width if there is no room for it.
struct SideLayout {
  Rect left;
  Rect well;
  Rect right;

  bool operator==(const SideLayout&) const = default;
};

// In a match of more than two, the opponents share a block to the right of the player's panels.
struct OpponentsLayout {
  Rect area{};
  // Each opponent has a small well at this scale. Where those do not fit, each has a row of text.
  std::optional<Scale> scale{};
  int columns = 0;
  Size tile{};

  // Returns an opponent's well with a wall on each side and a row for its name, or its row of text.
  // Neighbours share a wall. The first opponent has the index 0.
  Rect tile_of(int index) const;

  bool operator==(const OpponentsLayout&) const = default;
};

// A small well leaves out the board's top rows.
constexpr int kSmallWellRows = 20;

struct Layout {
  Scale scale = Scale::Half;
  // In a race against a replay, the replay's well is drawn at this scale.
  Scale race_opponent_scale = Scale::Half;
  // These are the sides that have panels: both sides of a match of two, and otherwise the first.
  std::array<SideLayout, 2> sides{};
  OpponentsLayout opponents{};
  // The status line normally goes on the row below the floor of the well.
  int status_row = 0;

  // Returns true if the window is one row short, so that the status line covers the floor. An 80x24
  // terminal that runs tmux is such a window.
  bool status_covers_floor() const { return status_row < sides[0].well.bottom(); }

  bool operator==(const Layout&) const = default;
};

Size min_window_size(int sides);

// Lays out a game of any number of sides at the largest scale that fits the window.
Layout lay_out(Size window, const Rules& rules, int sides);

// Lays out a solo game with the well of a raced replay on its right. The replay's well has no
// panels, and is drawn at half scale unless there is room for both wells at the same scale.
Layout lay_out_race(Size window, const Rules& rules);

// Returns the scale for screens that have no well, such as the menus and the results.
Scale scale_for_pages(Size window);

}  // namespace blocks
