#include "coach/shape.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "base/text.hpp"
#include "coach/moves.hpp"
#include "search/surface.hpp"

namespace blocks {
namespace {

// Only an I can fill a well of this depth without leaving a hole.
constexpr int kIOnlyDepth = 3;
// A tower stands this many rows above the median column, and is gone once it is half as high.
constexpr int kTowerRise = 6;
constexpr int kMinRowsReadyInWell = 3;
constexpr int kMinCellsOverGarbage = 2;

// A Skyline holds the heights of the columns of a stack.
class Skyline {
 public:
  Skyline(const Grid& grid, int width) : width_(width) {
    for (int x = 0; x < width; ++x) heights_[x] = column_height(grid.columns[x]);
  }

  int height(int x) const { return x < 0 || x >= width_ ? kFloorBit : heights_[x]; }
  int highest() const { return index_of(std::max_element(begin(), begin() + width_)); }
  int lowest() const { return index_of(std::min_element(begin(), begin() + width_)); }
  int well_depth(int x) const { return std::min(height(x - 1), height(x + 1)) - height(x); }

  int deep_wells() const {
    int count = 0;
    for (int x = 0; x < width_; ++x) count += well_depth(x) >= kIOnlyDepth ? 1 : 0;
    return count;
  }

  int rise_over_median(int x) const {
    std::array<int, kColumns> sorted = heights_;
    std::sort(sorted.begin(), sorted.begin() + width_);
    return height(x) - sorted[(width_ - 1) / 2];
  }

 private:
  const int* begin() const { return heights_.data(); }
  int index_of(const int* element) const { return static_cast<int>(element - begin()); }

  int width_;
  std::array<int, kColumns> heights_{};
};

// Counts the filled cells of column x that lie above the top garbage row, if its hole is there.
int cells_over_garbage_hole(const Stack& stack, int x) {
  if (stack.garbage == 0) return 0;
  const Column top_row = Column{1} << (kFloorBit - stack.garbage);
  const Column column = stack.grid.columns[x];
  return (column & top_row) != 0 ? 0 : std::popcount(column & (top_row - 1));
}

bool flaw_remains(const ShapeFlaw& flaw, const Position& position) {
  const Skyline skyline(position.stack.grid, position.rules->width);
  switch (flaw.kind) {
    case ShapeFlaw::Kind::Tower: return skyline.rise_over_median(flaw.column) > kTowerRise / 2;
    case ShapeFlaw::Kind::SecondWell:
      return skyline.well_depth(flaw.column) >= kIOnlyDepth && skyline.deep_wells() > 1;
    case ShapeFlaw::Kind::BuriedGarbage:
      return cells_over_garbage_hole(position.stack, flaw.column) > 0;
  }
  return false;
}

}  // namespace

std::optional<ShapeFlaw> flaw_created(const Position& position, const Piece& piece) {
  const int width = position.rules->width;
  Stack stack = position.stack;
  if (stack.grid.fill(cells(*position.rules, piece)) != 0) return std::nullopt;
  const Skyline before(position.stack.grid, width);
  const Skyline after(stack.grid, width);

  const int peak = after.highest();
  const int rise = after.rise_over_median(peak);
  if (rise >= kTowerRise && after.height(peak) > before.height(before.highest()))
    return ShapeFlaw{ShapeFlaw::Kind::Tower, peak, rise};

  const bool added_well = after.deep_wells() > std::max(before.deep_wells(), 1);
  for (int x = 0; x < width; ++x) {
    if (added_well && before.well_depth(x) < kIOnlyDepth && after.well_depth(x) >= kIOnlyDepth)
      return ShapeFlaw{ShapeFlaw::Kind::SecondWell, x, after.well_depth(x)};
    const int added =
        cells_over_garbage_hole(stack, x) - cells_over_garbage_hole(position.stack, x);
    if (added >= kMinCellsOverGarbage) return ShapeFlaw{ShapeFlaw::Kind::BuriedGarbage, x, added};
  }
  return std::nullopt;
}

int pieces_with_flaw(const ShapeFlaw& flaw, std::span<const PlayedPiece> later) {
  const auto gone = std::find_if(later.begin(), later.end(), [&](const PlayedPiece& played) {
    return !flaw_remains(flaw, played.position);
  });
  return static_cast<int>(gone - later.begin());
}

std::string describe_flaw(const ShapeFlaw& flaw) {
  const std::string column = "column " + std::to_string(flaw.column + 1);
  switch (flaw.kind) {
    case ShapeFlaw::Kind::Tower:
      return "built a tower in " + column + ", " + count_with_noun(flaw.size, "row") +
             " above the rest";
    case ShapeFlaw::Kind::SecondWell:
      return "opened a second well in " + column + ", so the stack needed two I pieces";
    case ShapeFlaw::Kind::BuriedGarbage:
      return "piled " + std::to_string(flaw.size) + " more cells over the garbage hole in " +
             column;
  }
  return {};
}

bool covers_ready_well(const Position& position, const Piece& piece) {
  const Grid& grid = position.stack.grid;
  const int width = position.rules->width;
  if (quad_ready_rows(grid, width) < kMinRowsReadyInWell) return false;
  const int well = Skyline(grid, width).lowest();
  const std::vector<Point> holes = holes_created(*position.rules, grid, piece);
  return std::any_of(holes.begin(), holes.end(), [&](Point hole) { return hole.x == well; });
}

}  // namespace blocks
