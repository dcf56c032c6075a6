// Positions and games as fumens, and back. An Error says why one does not fit the other.
#pragma once

#include "formats/fumen.hpp"
#include "formats/replay.hpp"

namespace blocks {

void check_fits_fumen(const Rules& rules);
FumenPiece fumen_piece(const Rules& rules, const Piece& piece);

// Of the first page, full rows and all. The pieces are its quiz's, or else those that it and the
// pages after it lock.
StartPosition position_on(std::span<const FumenPage> pages);

// One page, with the hold and the queue as a quiz; and then a page for each further move.
std::string fumen_of(const Rules& rules, const StartPosition& position,
                     std::span<const Piece> moves = {});

std::string fumen_of(const Replay& replay);  // a page for each of the first side's pieces

}  // namespace blocks
