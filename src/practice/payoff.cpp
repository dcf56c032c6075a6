#include "practice/payoff.hpp"

#include <algorithm>
#include <bit>

#include "practice/generators.hpp"
#include "search/solver.hpp"

namespace blocks {
namespace {

// ---- T-spins ----

// A ReadySpin is a T that can spin into a stack.
struct ReadySpin {
  Piece piece;
  int lines;
};

// Returns the spins that clear lines, with the most lines first.
std::vector<ReadySpin> spins_into(const Board& stack) {
  const Rules& rules = drill_rules();
  const Grid grid(rules, stack);
  const Piece start = spawned(rules, Shape::T);
  if (grid.overlaps(cells(rules, start))) return {};
  std::vector<Placement> placements;
  find_placements(rules, grid, start, Gravity::Gradual, placements);
  std::vector<ReadySpin> spins;
  for (const Placement& placement : placements) {
    const int lines = std::popcount(Grid(grid).fill(cells(rules, placement.piece)));
    if (placement.spin != Spin::None && lines > 0) spins.push_back({placement.piece, lines});
  }
  std::stable_sort(spins.begin(), spins.end(),
                   [](const ReadySpin& a, const ReadySpin& b) { return a.lines > b.lines; });
  return spins;
}

// Returns every group of the stage's cells that is drawn as a T, as cells of the well.
std::vector<std::array<Point, 4>> drawn_t_places(const Board& drawing, const Stage& stage,
                                                 const UnclearedRows& rows) {
  const auto is_drawn_t = [&](Point p) {
    if (p.x < 0 || p.x >= kOpenerWidth || p.y >= kRows || rows.row(p.y) < 0) return false;
    const Point cell{p.x, rows.row(p.y)};
    return drawing[cell.y][cell.x] == cell_of(Shape::T) && stage.outline[bit_of(cell)];
  };
  std::vector<std::array<Point, 4>> places;
  for (int y = 0; y < kRows; ++y) {
    // The T's box may stick out of the well by one column.
    for (int x = -1; x < kOpenerWidth - 1; ++x) {
      for (int rotation = 0; rotation < 4; ++rotation) {
        const std::array<Point, 4> points = cells(drill_rules(), {Shape::T, rotation, x, y});
        if (std::all_of(points.begin(), points.end(), is_drawn_t)) places.push_back(points);
      }
    }
  }
  return places;
}

// ---- Perfect clears and combos ----

// Returns the piece that is still in hold, if the route has used all but one piece of its bags.
std::optional<Shape> piece_left_in_hold(const Route& route) {
  if (route.piece_count() % kShapes != kSmallestBag) return std::nullopt;
  const CountByShape counts = count_shapes_in(route.drawing, ~CellSet());
  return static_cast<Shape>(std::min_element(counts.begin(), counts.end()) - counts.begin());
}

// Returns true if the route stops part of the way through a later bag. A shape that is drawn twice
// in the first stage was held over, and so is not a part of any of the route's bags.
bool ends_inside_bag(const Route& route) {
  int pieces = route.piece_count();
  for (const int count : count_shapes_in(route.drawing, route.stages.front().outline))
    pieces -= std::max(count - 1, 0);
  return pieces > kShapes && pieces % kShapes != 0 && pieces % kShapes != kSmallestBag;
}

// Returns the perfect clear that the next bag can often make, judged from a fixed sample of bags.
std::optional<Stage> likely_perfect_clear(const Route& route) {
  constexpr int kSampledBags = 40;
  // A setup without a spin has no other purpose, so a smaller chance is enough for it.
  const bool has_spin = std::any_of(route.stages.begin(), route.stages.end(),
                                    [](const Stage& stage) { return stage.slot.any(); });
  const int min_solved = has_spin ? kSampledBags / 2 : kSampledBags / 5;
  if (ends_inside_bag(route)) return std::nullopt;
  const Rules& rules = drill_rules();
  StartPosition start{.board = route.stack(), .held = piece_left_in_hold(route)};
  const CellSet filled = filled_cells(route.drawing);
  const UnclearedRows rows(filled);
  Solver solver(rules);
  for (int height = height_of(Grid(rules, start.board), rules.width);
       height <= Solver::kMaxRows && rows.row(kRows - height) >= 0; ++height) {
    const CellSet outline = ~filled & ~CellSet() << bit_of({0, rows.row(kRows - height)});
    if (outline.count() % kCellsPerPiece != 0 || count_pieces(outline) > kShapes) continue;
    Random random(0);
    int solved = 0;
    for (int i = 0; i < kSampledBags && solved < min_solved; ++i) {
      start.queue = draw_from_bags(kShapes, random);
      solver.start(position_of(rules, start), {height});
      if (solver.finish().solved()) ++solved;
    }
    if (solved < min_solved) continue;
    return Stage{.kind = Stage::Kind::PerfectClear,
                 .outline = outline,
                 .pieces = count_pieces(outline),
                 .drawn = false};
  }
  return std::nullopt;
}

// Returns the combo of a stack that has a 4-wide well with three cells in it.
std::optional<Stage> combo_of_4_wide(const Board& stack) {
  constexpr int kWellWidth = 4;
  constexpr int kResidue = 3;
  constexpr int kShortestCombo = 4;
  for (int left = 0; left + kWellWidth <= kOpenerWidth; ++left) {
    int rows = 0;
    int residue = 0;
    for (int y = kRows - 1; y >= 0; --y) {
      const auto row = std::span(stack[y]).first(kOpenerWidth);
      const auto well = row.subspan(left, kWellWidth);
      const int gaps_in_well = static_cast<int>(std::count(well.begin(), well.end(), kEmpty));
      residue += kWellWidth - gaps_in_well;
      const bool has_walls = std::count(row.begin(), row.end(), kEmpty) == gaps_in_well;
      if (has_walls && y == kRows - 1 - rows) ++rows;
    }
    if (residue == kResidue && rows >= kShortestCombo)
      return Stage{.kind = Stage::Kind::Combo, .pieces = rows, .drawn = false};
  }
  return std::nullopt;
}

}  // namespace

void find_slot(const Board& drawing, Stage& stage) {
  const CellSet filled = filled_cells(drawing);
  if ((full_rows_of(filled) & stage.outline).none()) return;
  const UnclearedRows rows(filled & ~stage.outline);
  for (const std::array<Point, 4>& points : drawn_t_places(drawing, stage, rows)) {
    Route without_t{drawing};
    for (const Point& p : points) without_t.drawing[rows.row(p.y)][p.x] = kEmpty;
    const UnclearedRows rows_before_t(filled_cells(without_t.drawing));
    for (const ReadySpin& spin : spins_into(without_t.stack())) {
      if (rows_before_t.cells_of(cells(drill_rules(), spin.piece)) != rows.cells_of(points))
        continue;
      stage.slot = rows.cells_of(points);
      stage.spin_lines = spin.lines;
      return;
    }
  }
}

std::optional<Route> with_ready_spin(Route route, int min_lines) {
  const std::vector<ReadySpin> spins = spins_into(route.stack());
  if (spins.empty() || spins.front().lines < min_lines) return std::nullopt;
  const UnclearedRows rows(filled_cells(route.drawing));
  const std::array<Point, 4> points = cells(drill_rules(), spins.front().piece);
  const CellSet slot = rows.cells_of(points);
  if (slot.none()) return std::nullopt;
  for (const Point& p : points) route.drawing[rows.row(p.y)][p.x] = cell_of(Shape::T);
  route.stages.push_back(
      {.outline = slot, .pieces = 1, .slot = slot, .spin_lines = spins.front().lines});
  return route;
}

Route with_payoff(Route route) {
  // Many stacks happen to have a T-spin single, so that counts only if nothing better is left to do
  // with a T that has been held.
  constexpr int kDouble = 2;
  if (piece_left_in_hold(route) == Shape::T)
    route = with_ready_spin(route, kDouble).value_or(route);
  for (int spins = 0; route.stack() != Board{}; ++spins) {
    std::optional<Stage> payoff = combo_of_4_wide(route.stack());
    if (!payoff) payoff = likely_perfect_clear(route);
    if (payoff) {
      route.stages.push_back(*payoff);
      break;
    }
    const std::optional<Route> spun =
        with_ready_spin(route, piece_left_in_hold(route) == Shape::T ? 1 : kDouble);
    if (!spun || spins == kMaxReadySpins) break;
    route = *spun;
  }
  return route;
}

}  // namespace blocks
