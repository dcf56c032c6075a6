// Questions about the moves that a position offers, for the review and for hints alike.
#pragma once

#include <vector>

#include "search/key_scheduler.hpp"

namespace blocks {

std::vector<Move> moves_in(const Position& position);  // with hold and without

// The empty cells that a piece would cover, and that had been open to the sky. Those that its own
// clear opens again are left out.
std::vector<Point> holes_made(const Rules& rules, const Grid& grid, const Piece& piece);
bool any_sealed(const Rules& rules, const Grid& grid, const Piece& piece);  // from every piece
std::vector<Move> clean_moves_in(const Position& position);                 // those that make none

int lines_cleared(const Position& position, const Move& move);

std::vector<Piece> pieces_of(const std::vector<Move>& moves);

// Where each piece's cells lie on the board as it was before any of them, with cleared rows left
// in.
std::vector<std::array<Point, 4>> on_first_board(const Rules& rules, Board board,
                                                 const std::vector<Piece>& pieces);

// And brings in the next piece. False if it cannot be made.
bool play_move(Engine& engine, const Move& move);

struct Candidate {
  Placement placement;
  Keys keys;
  int value = 0;
};

// Every placement of the piece in play, best first.
std::vector<Candidate> analyze(const Game& game);

}  // namespace blocks
