#include "coach/holes.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "base/text.hpp"
#include "coach/moves.hpp"

namespace blocks {

std::vector<Point> holes_created_by(const PlayedPiece& played) {
  return holes_created(played.rules(), played.position.stack.grid, played.lock.piece);
}

HoleTracker::HoleTracker(const PlayedPiece& judged)
    : holes_(holes_created_by(judged)),
      initial_holes_(static_cast<int>(holes_.size())),
      sealed_(creates_sealed_hole(judged.rules(), judged.position.stack.grid, judged.lock.piece)) {
  move_holes(judged);
}

void HoleTracker::follow(const PlayedPiece& played) {
  if (gone()) return;
  ++pieces_elapsed_;
  time_elapsed_ += played.duration;

  const std::size_t holes_before = holes_.size();
  for (const Point& cell : cells(played.rules(), played.lock.piece)) std::erase(holes_, cell);
  const int filled = static_cast<int>(holes_before - holes_.size());
  filled_holes_ += filled;
  move_holes(played);

  const Clear& clear = played.lock.placed.clear;
  if (clear.lines == 0) return;
  if (clear.spin == Spin::None && !clear.perfect) {
    plain_clear_came_ = true;
  } else if (holes_.size() < holes_before) {
    const bool was_t_slot = filled > 0 && played.lock.piece.shape == Shape::T;
    if (was_t_slot || !plain_clear_came_) was_setup_ = true;
    opened_by_late_spin_ = plain_clear_came_;
  }
}

// Moves the holes to where they are after the piece's line clear and garbage, and forgets those
// that are now open.
void HoleTracker::move_holes(const PlayedPiece& played) {
  for (Point& hole : holes_) {
    const int rows_cleared_below = std::popcount(played.lock.placed.rows >> std::max(hole.y, 0));
    hole.y = std::max(hole.y + rows_cleared_below - played.garbage_rows_raised, -kRowsAboveBoard);
  }
  // The grid leaves out the rows above the board, so a hole that is pushed there stays a hole.
  std::erase_if(holes_, [&](Point hole) { return hole.y > 0 && !played.grid_after.covered(hole); });
}

std::string HoleTracker::fate_text(bool round_lost) const {
  const std::string elapsed = count_with_noun(pieces_elapsed_, "piece");
  const std::string pronoun = initial_holes_ > 1 ? "them" : "it";
  if (all_filled()) return "it took " + elapsed + " to fill " + pronoun;
  if (gone()) return "it took " + elapsed + " to dig " + pronoun + " out";

  std::string subject = holes_.size() == 1 ? "one was" : std::to_string(holes_.size()) + " were";
  if (std::ssize(holes_) == initial_holes_) subject = initial_holes_ == 1 ? "it was" : "they were";
  if (round_lost || pieces_elapsed_ == 0) return subject + " never cleared";
  return subject + " still there " + elapsed + " later";
}

std::string HoleTracker::cost_text() const {
  if (gone()) return count_with_noun(pieces_elapsed_, "piece");
  std::set<int> rows;
  for (const Point& hole : holes_) rows.insert(hole.y);
  return count_with_noun(std::ssize(rows), "row");
}

bool builds_t_slot(const Rules& rules, const Grid& grid, const Piece& piece) {
  Grid after = grid;
  if (!rules.t_spins || after.fill(cells(rules, piece)) != 0) return false;
  const std::vector<Point> holes = holes_created(rules, grid, piece);
  const Position position{.rules = &rules, .stack = {after}, .piece = spawned(rules, Shape::T)};
  const std::vector<Move> moves = legal_moves(position);
  return std::any_of(moves.begin(), moves.end(), [&](const Move& move) {
    if (move.placement.spin != Spin::Full || lines_cleared(position, move) < 2) return false;
    const auto slot = cells(rules, move.placement.piece);
    return std::find_first_of(slot.begin(), slot.end(), holes.begin(), holes.end()) != slot.end();
  });
}

}  // namespace blocks
