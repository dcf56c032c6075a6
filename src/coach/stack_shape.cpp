#include "coach/stack_shape.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "coach/moves.hpp"
#include "search/surface.hpp"

namespace blocks {
namespace {

// Only an I can fill a well of this depth without leaving a hole.
constexpr int kIOnlyDepth = 3;
constexpr int kMinRowsReadyInWell = 3;
// A piece buries the garbage if it adds this many cells over the hole, while the hole was still
// within reach under a few cells at most.
constexpr int kMinCellsToBury = 2;
constexpr int kMaxCellsOverReachableHole = 3;

bool flaw_remains(const ShapeFlaw& flaw, const Position& position) {
  const Skyline skyline(position.stack, position.rules->width);
  switch (flaw.kind) {
    case ShapeFlaw::Kind::Tower: return skyline.rows_above_low_ground(flaw.column) > kTowerRows / 2;
    case ShapeFlaw::Kind::SecondWell: {
      const std::vector<int> wells = skyline.wells(kIOnlyDepth);
      return wells.size() > 1 && std::count(wells.begin(), wells.end(), flaw.column) > 0;
    }
    case ShapeFlaw::Kind::BuriedGarbage:
      return cells_over_garbage_hole(position.stack, flaw.column) > 0;
  }
  return false;
}

}  // namespace

Skyline::Skyline(const Stack& stack, int width) : width_(width) {
  for (int x = 0; x < width; ++x) heights_[x] = column_height(stack.grid.columns[x]);
  std::array<int, 3> lowest{};
  std::partial_sort_copy(heights_.begin(), heights_.begin() + width, lowest.begin(), lowest.end());
  low_ground_ = std::max(lowest.back(), stack.garbage);
}

int Skyline::highest_column() const {
  return static_cast<int>(std::max_element(heights_.begin(), heights_.begin() + width_) -
                          heights_.begin());
}

int Skyline::lowest_column() const {
  return static_cast<int>(std::min_element(heights_.begin(), heights_.begin() + width_) -
                          heights_.begin());
}

std::vector<int> Skyline::wells(int depth) const {
  std::vector<int> columns;
  for (int x = 0; x < width_; ++x) {
    if (std::min(height(x - 1), height(x + 1)) - height(x) >= depth) columns.push_back(x);
  }
  return columns;
}

int cells_over_garbage_hole(const Stack& stack, int x) {
  if (stack.garbage == 0) return 0;
  const Column top_row = Column{1} << (kFloorBit - stack.garbage);
  const Column column = stack.grid.columns[x];
  return (column & top_row) != 0 ? 0 : std::popcount(column & (top_row - 1));
}

std::optional<ShapeFlaw> flaw_created(const Position& position, const Piece& piece) {
  const int width = position.rules->width;
  Stack stack = position.stack;
  if (stack.grid.fill(cells(*position.rules, piece)) != 0) return std::nullopt;
  const Skyline before(position.stack, width);
  const Skyline after(stack, width);

  const int peak = after.highest_column();
  const int rows = after.rows_above_low_ground(peak);
  if (rows >= kTowerRows && after.height(peak) > before.height(before.highest_column()))
    return ShapeFlaw{ShapeFlaw::Kind::Tower, peak, rows};

  const std::vector<int> old_wells = before.wells(kIOnlyDepth);
  const std::vector<int> wells = after.wells(kIOnlyDepth);
  if (wells.size() > std::max<std::size_t>(old_wells.size(), 1)) {
    const int added = *std::mismatch(old_wells.begin(), old_wells.end(), wells.begin()).second;
    return ShapeFlaw{ShapeFlaw::Kind::SecondWell, added};
  }

  for (int x = 0; x < width; ++x) {
    const int cover = cells_over_garbage_hole(position.stack, x);
    const int added = cells_over_garbage_hole(stack, x) - cover;
    if (added >= kMinCellsToBury && cover <= kMaxCellsOverReachableHole)
      return ShapeFlaw{ShapeFlaw::Kind::BuriedGarbage, x, added};
  }
  return std::nullopt;
}

int pieces_with_flaw(const ShapeFlaw& flaw, std::span<const PlayedPiece> later) {
  const auto gone = std::find_if(later.begin(), later.end(), [&](const PlayedPiece& played) {
    return !flaw_remains(flaw, played.position);
  });
  return static_cast<int>(gone - later.begin());
}

std::string describe_flaw(const ShapeFlaw& flaw, int pieces) {
  const std::string column = "column " + std::to_string(flaw.column + 1);
  const std::string lasted = count_with_noun(pieces, "piece");
  switch (flaw.kind) {
    case ShapeFlaw::Kind::Tower:
      return "built a tower in " + column + ", " + count_with_noun(flaw.size, "row") +
             " above the low ground, and it stood for " + lasted;
    case ShapeFlaw::Kind::SecondWell:
      return "opened a second well in " + column + ", and the stack needed two I pieces for " +
             lasted;
    case ShapeFlaw::Kind::BuriedGarbage:
      return "put " + std::to_string(flaw.size) + " cells over the garbage hole in " + column +
             ", and it stayed covered for " + lasted;
  }
  return {};
}

bool covers_ready_well(const Position& position, const Piece& piece) {
  const Grid& grid = position.stack.grid;
  const int width = position.rules->width;
  if (quad_ready_rows(grid, width) < kMinRowsReadyInWell) return false;
  const int well = Skyline(position.stack, width).lowest_column();
  const std::vector<Point> holes = holes_created(*position.rules, grid, piece);
  return std::any_of(holes.begin(), holes.end(), [&](Point hole) { return hole.x == well; });
}

}  // namespace blocks
