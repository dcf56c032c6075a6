// A well's walls and their meters, and pieces that are drawn outside a well.
#pragma once

#include "view/picture.hpp"

namespace blocks {

// Draws the walls and the floor, with a caption written on the floor.
void draw_walls(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Rules& rules,
                Style style, const std::string& caption = "");

// Draws a picture inside plain walls, for a well in which no game is being played.
void draw_still_well(Canvas& canvas, const Theme& theme, Scale scale, Rect well,
                     const Picture& picture, const std::string& caption);

enum class Wall { Left, Right };

// Colours a wall between two heights, which are counted in blocks from the floor.
void draw_meter(Canvas& canvas, const Theme& theme, Scale scale, Rect well, Wall wall, int from,
                int to, Tone tone);

// Draws a piece lying flat, centred in a space of 4 by 2 blocks.
void draw_preview(Canvas& canvas, const Theme& theme, Scale scale, Point at, const Rules& rules,
                  Shape shape, Layer layer, int level = 0);

// Draws blocks that are given in the notation of parse_drawing(). They must fit on a board.
void draw_blocks(Canvas& canvas, const Theme& theme, Scale scale, Point at,
                 std::string_view drawing, Layer layer);

}  // namespace blocks
