#include "search/tiling.hpp"

#include <bit>
#include <cstdlib>

namespace blocks {

// A J or an L always has one cell more than its half in the odd or in the even columns. So does an
// upright T, and an upright I has two more. Every other piece is divided evenly.
bool column_parity_allows(const EmptyCellRules& cell_rules, EmptyCells empty, ShapeCounts counts) {
  const int excess = std::abs(cell_rules.column_imbalance(empty)) / 2;
  const int j_and_l = counts.of(Shape::J) + counts.of(Shape::L);
  if (excess > j_and_l + counts.of(Shape::T) + 2 * counts.of(Shape::I)) return false;
  if (counts.of(Shape::T) > 0 || (excess + j_and_l) % 2 == 0) return true;
  // The parity can then be put right only by leaving a J or an L unplayed.
  const int others =
      counts.of(Shape::I) + counts.of(Shape::O) + counts.of(Shape::S) + counts.of(Shape::Z);
  return j_and_l > 0 && 4 * (j_and_l + others) > std::popcount(empty);
}

bool ClearOrder::add_skip(const EmptyCellRules::Tile& tile) {
  unsigned earlier = tile.skipped_rows;
  for (unsigned rows = tile.skipped_rows; rows != 0; rows &= rows - 1)
    earlier |= rows_before(std::countr_zero(rows));
  if ((earlier & tile.rows) != 0) return false;
  for (int row = 0; row < kRowCount; ++row) {
    const bool is_later = ((rows_before(row) | 1U << row) & tile.rows) != 0;
    if (is_later) bits_ |= std::uint64_t{earlier} << kRowCount * row;
  }
  return true;
}

TilingList::TilingList(const EmptyCellRules& cell_rules, EmptyCells empty)
    : cell_rules_(&cell_rules), path_{{empty}} {}

// Each tile covers the first empty cell, so no tiling is reached twice.
bool TilingList::step() {
  Node& node = path_.back();
  if (node.empty != 0) {
    const int first_cell = std::countr_zero(node.empty);
    const int row = first_cell % cell_rules_->max_rows();
    const int shift = first_cell - row;
    const std::vector<EmptyCellRules::Tile>& candidates = cell_rules_->tiles_starting_at(row);
    while (node.tiles_tried < candidates.size()) {
      EmptyCellRules::Tile tile = candidates[node.tiles_tried++];
      if ((tile.cells & ~(node.empty >> shift)) != 0) continue;
      tile.cells <<= shift;
      Node next{node.empty & ~tile.cells, tile, node.counts.with(tile.shape), node.order};
      if (!next.order.add(tile) || !cell_rules_->parts_are_multiples_of_four(next.empty)) continue;
      path_.push_back(next);
      return true;
    }
  }
  path_.pop_back();
  return false;
}

std::vector<EmptyCellRules::Tile> TilingList::tiles() const {
  std::vector<EmptyCellRules::Tile> laid;
  for (std::size_t i = 1; i < path_.size(); ++i) laid.push_back(path_[i].tile);
  return laid;
}

}  // namespace blocks
