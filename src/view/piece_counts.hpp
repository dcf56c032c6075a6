// How many of each piece a game has dealt, as shown beside the well and on the results.
#pragma once

#include "game/game.hpp"
#include "view/layout.hpp"

namespace blocks {

struct PieceCounts {
  // The counts are indexed by Shape.
  std::array<int, kShapes> dealt;
  // The pieces are drawn in the colours of this level.
  int level;

  bool operator==(const PieceCounts&) const = default;
};

// Returns nothing unless the game's rules show the counts.
std::optional<PieceCounts> piece_counts_of(const Game& game, int level);

// Lists the pieces downwards, each with its count on its right. An area that is too small for
// pictures gets letters, and one that is too small for letters stays empty.
void draw_piece_count_list(Canvas& canvas, const Theme& theme, Rect area, const Rules& rules,
                           const PieceCounts& counts);

// Puts the pieces side by side, each above its count.
void draw_piece_count_row(Canvas& canvas, const Theme& theme, Rect area, const Rules& rules,
                          const PieceCounts& counts);

// Returns a row of text for each piece, such as "T pieces  12".
TextRows piece_count_rows(const PieceCounts& counts);

}  // namespace blocks
