#include "practice/puzzle.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "coach/moves.hpp"

namespace blocks {
namespace {

// Removes a placed piece from a plan, and then the rows that the piece cleared. Returns false if
// the plan does not have that shape in those cells.
bool advance_plan(Plan& plan, Shape shape, const std::array<Point, 4>& piece_cells,
                  Column cleared_rows) {
  for (const Point& cell : piece_cells) {
    if (cell.y < 0 || plan[cell.y][cell.x] != cell_of(shape)) return false;
    plan[cell.y][cell.x] = kEmpty;
  }
  for (int y = 0; y < kRows; ++y) {
    // A cleared row is empty in the plan, so moving it to the top shifts the rows above it down.
    if ((cleared_rows >> (y + kRowsAboveBoard) & 1) != 0)
      std::rotate(plan.begin(), plan.begin() + y, plan.begin() + y + 1);
  }
  return true;
}

// Advances every plan that the placed piece matches, and discards the others.
void advance_plans(std::vector<Plan>& plans, Shape shape, const std::array<Point, 4>& piece_cells,
                   Column cleared_rows) {
  for (auto plan = plans.begin(); plan != plans.end();) {
    if (advance_plan(*plan, shape, piece_cells, cleared_rows)) {
      ++plan;
    } else {
      plan = plans.erase(plan);
    }
  }
}

// Discards the routes that a placement leaves. If it finishes a route, that route goes to the front
// and the result is true, unless the player is also on a route with more stages.
bool follow_routes(const Puzzle& puzzle, PuzzleState& state, const Placement& placement,
                   int lines) {
  RouteProgress& progress = state.route_progress;
  const CellSet piece_cells =
      UnclearedRows(progress.filled).cells_of(cells(*puzzle.rules, placement.piece));
  std::erase_if(state.routes, [&](int route) {
    return !progress.stage_of(puzzle.routes[route], piece_cells, placement.spin, lines);
  });
  progress.add(placement.piece.shape, piece_cells);
  std::size_t most_stages = 0;
  for (const int route : state.routes)
    most_stages = std::max(most_stages, puzzle.routes[route].stages.size());
  const auto finished = std::find_if(state.routes.begin(), state.routes.end(), [&](int route) {
    return progress.current_stage(puzzle.routes[route]) == most_stages;
  });
  if (finished == state.routes.end()) return false;
  std::iter_swap(state.routes.begin(), finished);
  return true;
}

int cells_missing_for_quad(const Grid& grid) {
  constexpr Column kBottomFourRows = kFloor >> 4 & ~kFloor;
  int missing = 0;
  for (const Column column : grid.columns) missing += std::popcount(~column & kBottomFourRows);
  return missing;
}

}  // namespace

bool counts_as_spin(const Rules& rules, const Grid& grid, const Placement& placement) {
  if (placement.piece.shape == Shape::T) return placement.spin == Spin::Full;
  const auto piece_cells = cells(rules, placement.piece);
  const auto blocked = [&](int dx, int dy) {
    return std::any_of(piece_cells.begin(), piece_cells.end(), [&](Point cell) {
      const Point moved{cell.x + dx, cell.y + dy};
      return moved.x < 0 || moved.x >= rules.width || grid.filled(moved);
    });
  };
  return blocked(-1, 0) && blocked(1, 0) && blocked(0, -1);
}

PuzzleState::PuzzleState(const Puzzle& puzzle)
    : grid(*puzzle.rules, puzzle.start.board),
      piece_queue{puzzle.start.queue, puzzle.start.held},
      plans(puzzle.plans),
      routes(puzzle.routes.size()),
      route_progress{filled_cells(puzzle.start.board)},
      rows_to_dig(puzzle.goal_lines) {
  std::iota(routes.begin(), routes.end(), 0);
}

Verdict PuzzleState::play(const Puzzle& puzzle, const Placement& placement) {
  const Rules& rules = *puzzle.rules;
  const Shape shape = placement.piece.shape;
  const auto piece_cells = cells(rules, placement.piece);
  const bool is_goal_spin = puzzle.goal == Puzzle::Goal::Spin && shape == puzzle.spin_shape &&
                            counts_as_spin(rules, grid, placement);
  const Column cleared_rows = grid.fill(piece_cells);
  const int lines = std::popcount(cleared_rows);
  piece_queue.play(shape);
  hold_used = false;
  ++pieces_placed;
  const int pieces_left = puzzle.max_pieces - pieces_placed;

  switch (puzzle.goal) {
    case Puzzle::Goal::Build:
    case Puzzle::Goal::Finesse:
      advance_plans(plans, shape, piece_cells, cleared_rows);
      if (plans.empty()) return Verdict::Missed;
      if (pieces_left == 0) return Verdict::Solved;
      break;
    case Puzzle::Goal::PerfectClear:
      if (height_of(grid, rules.width) == 0) return Verdict::Solved;
      break;
    case Puzzle::Goal::Spin:
      if (is_goal_spin && lines >= puzzle.goal_lines) return Verdict::Solved;
      if (!piece_queue.can_play_within(puzzle.spin_shape, pieces_left)) return Verdict::Missed;
      break;
    case Puzzle::Goal::Combo:
      if (lines == 0) return Verdict::Missed;
      if (pieces_left == 0) return Verdict::Solved;
      break;
    case Puzzle::Goal::Dig:
      rows_to_dig -= count_bottom_rows(cleared_rows, rows_to_dig);
      // A piece can reach only the top garbage row, so each row needs a piece of its own.
      if (rows_to_dig > pieces_left) return Verdict::Missed;
      if (rows_to_dig == 0) return Verdict::Solved;
      break;
    case Puzzle::Goal::Quad:
      if (lines > 0) return lines == 4 ? Verdict::Solved : Verdict::Missed;
      if (!piece_queue.can_play_within(Shape::I, pieces_left)) return Verdict::Missed;
      if (cells_missing_for_quad(grid) > kCellsPerPiece * pieces_left) return Verdict::Missed;
      break;
    case Puzzle::Goal::FixMistake: break;
    case Puzzle::Goal::Opener:
      if (follow_routes(puzzle, *this, placement, lines)) return Verdict::Solved;
      if (routes.empty()) return Verdict::Missed;
      break;
  }
  const bool out_of_pieces = pieces_left == 0 || (piece_queue.queue.empty() && !piece_queue.held);
  return out_of_pieces ? Verdict::Missed : Verdict::InProgress;
}

void PuzzleState::hold() {
  piece_queue.press_hold();
  hold_used = true;
}

bool PuzzleState::can_hold(const Puzzle& puzzle) const {
  return puzzle.rules->hold && !hold_used && piece_queue.piece_from_hold().has_value();
}

Position PuzzleState::position(const Puzzle& puzzle) const {
  PieceQueue remaining = piece_queue;
  // Once the queue has run out, the held piece is the current piece.
  if (remaining.queue.empty()) remaining.press_hold();
  return {.rules = puzzle.rules,
          .stack = {grid},
          .piece = spawned_on(*puzzle.rules, grid, remaining.queue.front(), puzzle.start.chain),
          .previews = {remaining.queue.begin() + 1, remaining.queue.end()},
          .held = remaining.held,
          .can_hold = can_hold(puzzle),
          .chain = puzzle.start.chain};
}

}  // namespace blocks
