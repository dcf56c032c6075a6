#include "coach/hint.hpp"

#include <bit>

#include "coach/moves.hpp"

namespace blocks {
namespace {

// A player who has this many rows ready for an I is taken to be stacking for a quad.
constexpr int kMinReadyRowsForQuads = 2;

bool can_use_t_spin_slot(const Rules& rules, const Grid& grid) {
  return rules.t_spins && has_t_spin_slot(grid);
}

}  // namespace

Strategy infer_strategy(const Position& position) {
  const Rules& rules = *position.rules;
  const Grid& grid = position.stack.grid;
  if (position.digging) return Strategy::Dig;
  if (position.gravity == Gravity::Instant || free_rows(position) < kMinFreeRowsToAttack)
    return Strategy::Survive;
  if (position.tapping) return position.strategy;
  if (can_use_t_spin_slot(rules, grid)) return Strategy::Attack;
  if (count_holes(grid) > 0) return Strategy::Dig;
  const bool mode_rewards_quads = position.strategy != Strategy::Survive;
  const bool stacking_for_quad = quad_ready_rows(grid, rules.width) >= kMinReadyRowsForQuads;
  return mode_rewards_quads || stacking_for_quad ? Strategy::Quads : Strategy::Survive;
}

Position position_for_hint(const Game& game) {
  constexpr Ms kTimeToRead = 250;
  Position position = position_of(game);
  if (position.tapping) position.tapping->reaction = game.last_frame_at(kTimeToRead);
  return position;
}

std::optional<Keys> keys_for_hint(const Game& game, const Move& move, ActionSet unbound) {
  Position position = position_of(game);
  if (position.tapping) {
    // The player may be in the middle of the move, and about to tap.
    position.tapping->reaction = 0;
    if (!find_taps(*position.rules, position.stack.grid, position.piece, *position.tapping,
                   move.placement))
      return std::nullopt;
  }
  return keys_for(game.engine(), move, unbound);
}

// The reasons are tested in order of importance, and the first that applies is returned.
std::string describe_move(const Position& position, const Move& move) {
  const Rules& rules = *position.rules;
  const Grid& before = position.stack.grid;
  Grid after = before;
  const Column cleared_rows = after.fill(cells(rules, move.placement.piece));
  const int lines = std::popcount(cleared_rows);

  if (lines > 0 && height_of(after, rules.width) == 0) return "perfect clear";
  if (lines > 0 && move.placement.spin != Spin::None)
    return move.placement.piece.shape == Shape::T ? "scores a T-spin" : "scores a spin";
  if (lines == 4) return "clears four rows";
  if (count_bottom_rows(cleared_rows, position.stack.garbage) > 0) return "clears garbage";
  if (count_holes(after) < count_holes(before))
    return lines > 0 ? "uncovers a hole" : "fills a hole";
  if (position.strategy == Strategy::Attack && can_use_t_spin_slot(rules, after))
    return has_t_spin_slot(before) ? "keeps the T-slot" : "sets up a T-spin";
  if (lines > 0) return lines == 1 ? "clears a row" : "clears " + std::to_string(lines) + " rows";
  if (!holes_created(rules, before, move.placement.piece).empty())
    return find_clean_moves(position).empty() ? "nothing fits cleanly" : "suits the next pieces";

  const int ready_before = quad_ready_rows(before, rules.width);
  const bool keeps_well = ready_before > 0 && quad_ready_rows(after, rules.width) >= ready_before;
  if (keeps_well && position.strategy == Strategy::Quads) return "keeps the well open";
  return "makes no holes";
}

}  // namespace blocks
