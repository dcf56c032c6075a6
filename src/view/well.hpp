// What stands around a well's picture: its walls, their meters, and pieces shown outside it.
#pragma once

#include "view/picture.hpp"

namespace blocks {

// The walls and floor, with a caption set into the floor.
void draw_walls(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Rules& rules,
                Style style, const std::string& caption = "");

// Lights a wall from one height up to another, in blocks.
enum class Wall { Left, Right };
void draw_meter(Canvas& canvas, const Theme& theme, Scale scale, Rect well, Wall wall, int from,
                int to, Tone tone);

// A piece lying flat in a space of 4 by 2 blocks.
void draw_preview(Canvas& canvas, const Theme& theme, Scale scale, Point at, const Rules& rules,
                  Shape shape, Layer layer);

// Rows from the top, joined by '/', in the letters of a board. It may be as large as one.
void draw_blocks(Canvas& canvas, const Theme& theme, Scale scale, Point at, std::string_view rows,
                 Layer layer);

}  // namespace blocks
