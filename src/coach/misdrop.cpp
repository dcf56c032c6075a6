#include "coach/misdrop.hpp"

#include <algorithm>
#include <optional>

#include "coach/drop_position.hpp"
#include "coach/holes.hpp"
#include "coach/moves.hpp"

namespace blocks {
namespace {

// Moves a piece sideways until it is between the walls, as a rotation's kick would.
Piece kicked_off_walls(const Rules& rules, Piece piece) {
  int left = 0;
  int right = rules.width - 1;
  for (const Point& cell : cells(rules, piece)) {
    left = std::min(left, cell.x);
    right = std::max(right, cell.x);
  }
  piece.x -= left + right - (rules.width - 1);
  return piece;
}

// `direction` is -1 if the move is to the left of the played move, and 1 if it is to the right.
NearMiss one_column_off(const Move& move, int direction) {
  return {move, std::string("belonged one column to the ") + (direction < 0 ? "left" : "right")};
}

// Says how a hard drop differs from the played hard drop, if the difference is one key.
std::optional<NearMiss> as_near_drop(const PlayedPiece& played, const Move& move) {
  const Rules& rules = played.rules();
  const DropPosition meant = drop_position_of(rules, move.placement.piece);
  for (const int direction : {-1, 1}) {
    Piece shifted = played.lock.piece;
    shifted.x += direction;
    if (drop_position_of(rules, shifted) == meant) return one_column_off(move, direction);
  }
  constexpr int kFlip = 2;
  for (const int rotations : {1, 3, kFlip}) {
    Piece rotated = played.lock.piece;
    rotated.turn = (rotated.turn + rotations) % 4;
    if (drop_position_of(rules, kicked_off_walls(rules, rotated)) != meant) continue;
    return NearMiss{move, rotations == kFlip ? "was the wrong way round" : "was one rotation off",
                    /*is_rotation=*/true};
  }
  return std::nullopt;
}

// Recognises a piece that locked one key short of a tuck or a spin.
std::optional<NearMiss> as_unfinished_move(const PlayedPiece& played, const Move& move) {
  const Rules& rules = played.rules();
  const Board& board = played.engine.board();
  const auto leads_to_move = [&](Action action) {
    const std::optional<Piece> next = step(rules, board, played.lock.piece, action);
    return next && cells(rules, landed(rules, board, *next)) == cells(rules, move.placement.piece);
  };
  if (leads_to_move(Action::Left)) return one_column_off(move, -1);
  if (leads_to_move(Action::Right)) return one_column_off(move, 1);
  if (leads_to_move(Action::Clockwise) || leads_to_move(Action::Counterclockwise))
    return NearMiss{move, "locked one rotation short of its slot", /*is_rotation=*/true};
  return std::nullopt;
}

}  // namespace

std::vector<NearMiss> near_misses(const PlayedPiece& played) {
  const Position& position = played.position;
  const Rules& rules = played.rules();
  const Grid& grid = position.stack.grid;
  const bool was_dropped = !grid.covers_any(cells(rules, played.lock.piece));
  std::vector<NearMiss> misses;
  for (Move move : legal_moves(position)) {
    const Piece piece = move.placement.piece;
    if (move.hold != played.move.hold || cells(rules, piece) == cells(rules, played.lock.piece))
      continue;
    move = without_needless_spin(position, move);
    const std::optional<NearMiss> miss = was_dropped && !grid.covers_any(cells(rules, piece))
                                             ? as_near_drop(played, move)
                                             : as_unfinished_move(played, move);
    if (miss && (holes_created(rules, grid, piece).empty() || builds_t_slot(rules, grid, piece)))
      misses.push_back(*miss);
  }
  return misses;
}

bool is_unsteered(const PlayedPiece& played) {
  const Piece& piece = played.lock.piece;
  return piece.turn == 0 && piece.x == spawned(played.rules(), piece.shape).x;
}

}  // namespace blocks
