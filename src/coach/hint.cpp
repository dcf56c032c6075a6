#include "coach/hint.hpp"

#include <bit>

#include "coach/moves.hpp"

namespace blocks {
namespace {

bool has_spins(const Position& position) { return position.rules->scoring == Scoring::Guideline; }

}  // namespace

Strategy players_strategy(const Position& position) {
  const int width = position.rules->width;
  const Grid& grid = position.stack.grid;
  if (position.digging) return Strategy::Dig;
  const int room = kRows - height_of(grid, width) - position.stack.incoming;
  if (position.gravity == Gravity::Instant || room < kRoomToBuild) return Strategy::Survive;
  if (has_spins(position) && has_spin_slot(grid)) return Strategy::Attack;
  if (holes_in(grid) > 0) return Strategy::Dig;
  const bool race = position.strategy == Strategy::Survive;
  return race && ready_rows(grid, width) < 2 ? Strategy::Survive : Strategy::Quads;
}

std::string reason_for(const Position& position, const Move& move) {
  const Rules& rules = *position.rules;
  const Grid& before = position.stack.grid;
  Grid after = before;
  const Column rows = after.fill(cells(rules, move.placement.piece));
  const int lines = std::popcount(rows);
  const int more_holes = holes_in(after) - holes_in(before);
  if (lines > 0 && height_of(after, rules.width) == 0) return "clears the board";
  if (lines > 0 && move.placement.spin != Spin::None) return "spins the T in";
  if (lines == 4) return "clears four rows";
  if (rows >> (kFloorBit - position.stack.garbage) != 0) return "clears garbage";
  if (more_holes < 0) return lines > 0 ? "uncovers a hole" : "fills a hole";
  if (position.strategy == Strategy::Attack && has_spins(position) && has_spin_slot(after))
    return has_spin_slot(before) ? "keeps the T's slot" : "sets up a T-spin";
  if (lines > 0) return lines == 1 ? "clears a row" : "clears " + std::to_string(lines) + " rows";
  if (!holes_made(rules, before, move.placement.piece).empty())
    return clean_moves_in(position).empty() ? "nothing fits cleanly" : "suits the next pieces";
  const bool well = ready_rows(before, rules.width) > 0 &&
                    ready_rows(after, rules.width) >= ready_rows(before, rules.width);
  return well && position.strategy == Strategy::Quads ? "keeps the well open" : "covers no hole";
}

}  // namespace blocks
