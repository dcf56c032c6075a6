// Converts positions and games to fumens, and fumen pages to positions. These functions throw an
// Error if a board does not fit: a fumen is 10 cells wide, and one row higher than the well.
#pragma once

#include "formats/fumen.hpp"
#include "formats/replay.hpp"

namespace blocks {

// Throws an Error unless the rule set's well is as wide as a fumen.
void check_fits_fumen(const Rules& rules);

FumenPiece to_fumen_piece(const Rules& rules, const Piece& piece);
FumenPage to_fumen_page(const Rules& rules, const Board& board, const std::optional<Piece>& piece);

// Leaves out any pages that belong to a later fumen than the first page does.
std::span<const FumenPage> first_fumen_of(std::span<const FumenPage> pages);

// Returns the position on the first of `pages`, including any full rows. The hold and the queue
// come from that page's quiz. Without a quiz, the queue is the pieces that the pages place.
StartPosition position_from_fumen(std::span<const FumenPage> pages);

// Returns a fumen of the position, with its hold and queue as a quiz. The fumen has a page for each
// of `moves`, or a single page if there are no moves.
std::string fumen_of(const Rules& rules, const StartPosition& position,
                     std::span<const Piece> moves = {});

struct CaptionedBoard {
  Board board;
  std::string caption;
};

// Returns a fumen with a page for each board, of which there must be at least one.
std::string fumen_of_boards(const Rules& rules, std::span<const CaptionedBoard> boards);

// Returns a fumen with a page for each piece that side 0 locked, and a page for the final board.
std::string fumen_of(const Replay& replay);

}  // namespace blocks
