// Lists the moves of a position and works out their effects, for the review, hints and puzzles.
#pragma once

#include <vector>

#include "search/key_scheduler.hpp"

namespace blocks {

// Returns every move of the current piece and, if hold is available, of the piece that it gives.
std::vector<Move> legal_moves(const Position& position);

// Returns the legal moves that create no hole.
std::vector<Move> find_clean_moves(const Position& position);

// Returns the empty cells that are uncovered now and that placing `piece` would cover. Cells that
// the piece's own line clear would uncover again are left out.
std::vector<Point> holes_created(const Rules& rules, const Grid& grid, const Piece& piece);

// Returns true if placing `piece` creates a sealed hole, which is a hole that no shape can be
// tucked or spun into. A placement that clears a line never counts, since it has a purpose.
bool creates_sealed_hole(const Rules& rules, const Grid& grid, const Piece& piece);

int lines_cleared(const Position& position, const Move& move);

// Removes the spin from a move that clears no line, if a hard drop can make the move.
Move without_needless_spin(const Position& position, Move move);

std::vector<Piece> pieces_of(const std::vector<Move>& moves);

// Plays `pieces` in order, and returns each piece's cells in the rows of the original `board`, as
// if cleared lines had stayed in place. A cell that would lie above that board has y = -1.
std::vector<std::array<Point, 4>> cells_before_line_clears(const Rules& rules, Board board,
                                                           const std::vector<Piece>& pieces);

// Plays a move and spawns the next piece. Returns false if no keys can make the move.
bool play_move(Engine& engine, const Move& move);

// A Candidate is a placement, with its keys and the planner's value for it.
struct Candidate {
  Placement placement;
  Keys keys;
  int value = 0;
};

inline bool has_higher_value(const Candidate& a, const Candidate& b) { return a.value > b.value; }

// Returns every placement of the current piece, with the best first.
std::vector<Candidate> rank_placements(const Game& game);
// Does the same for the piece that hold would bring in. Returns nothing if the rules have no hold,
// or if that piece has the same shape as the current one.
std::vector<Candidate> rank_placements_after_hold(const Game& game);

}  // namespace blocks
