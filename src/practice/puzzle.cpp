#include "practice/puzzle.hpp"

#include <algorithm>
#include <bit>

namespace blocks {
namespace {

// Takes a piece off a plan, and then the rows that it cleared. False if it is no part of the plan.
bool tick_off(Plan& plan, Shape shape, const std::array<Point, 4>& points, Column cleared) {
  for (const Point& p : points) {
    if (p.y < 0 || plan[p.y][p.x] != cell_of(shape)) return false;
    plan[p.y][p.x] = kEmpty;
  }
  for (int y = 0; y < kRows; ++y) {
    if ((cleared >> (y + kSky) & 1) != 0)
      std::rotate(plan.begin(), plan.begin() + y, plan.begin() + y + 1);
  }
  return true;
}

}  // namespace

bool has_spun(const Rules& rules, const Grid& grid, const Placement& placement) {
  if (placement.piece.shape == Shape::T) return placement.spin == Spin::Full;
  const auto blocked = [&](Point by) {
    const auto points = cells(rules, placement.piece);
    return std::any_of(points.begin(), points.end(), [&](Point p) {
      return p.x + by.x < 0 || p.x + by.x >= rules.width || grid.filled({p.x + by.x, p.y + by.y});
    });
  };
  return blocked({-1, 0}) && blocked({1, 0}) && blocked({0, -1});
}

PuzzleState::PuzzleState(const Puzzle& puzzle)
    : grid(*puzzle.rules, puzzle.start.board),
      piece_queue{puzzle.start.queue, puzzle.start.held},
      plans(puzzle.plans),
      rows(puzzle.rows) {}

Verdict PuzzleState::play(const Puzzle& puzzle, const Placement& placement) {
  const Rules& rules = *puzzle.rules;
  const Shape shape = placement.piece.shape;
  const auto points = cells(rules, placement.piece);
  const bool spun = puzzle.goal == Puzzle::Goal::Spin && shape == puzzle.shape &&
                    has_spun(rules, grid, placement);
  const Column cleared = grid.fill(points);
  piece_queue.take(shape);
  hold_used = false;
  const int left = puzzle.pieces - ++placed;

  bool met = false;
  bool missed = false;
  switch (puzzle.goal) {
    case Puzzle::Goal::Build:
    case Puzzle::Goal::Finesse:
      for (auto plan = plans.begin(); plan != plans.end();)
        plan = tick_off(*plan, shape, points, cleared) ? plan + 1 : plans.erase(plan);
      missed = plans.empty() || (puzzle.spins_only && cleared != 0 && placement.spin == Spin::None);
      met = left == 0;
      break;
    case Puzzle::Goal::Perfect: met = height_of(grid, rules.width) == 0; break;
    case Puzzle::Goal::Spin:
      met = spun && std::popcount(cleared) >= puzzle.rows;
      missed = !met && !piece_queue.can_play(puzzle.shape, left);
      break;
    case Puzzle::Goal::Combo:
      missed = cleared == 0;
      met = left == 0;
      break;
    case Puzzle::Goal::Dig:
      rows -= std::popcount(cleared >> (kFloorBit - rows));
      missed = rows > left;  // a piece can reach only the top one
      met = rows == 0;
      break;
    case Puzzle::Goal::FixMistake: break;
  }
  if (met && !missed) return Verdict::Solved;
  return missed || left == 0 || (piece_queue.queue.empty() && !piece_queue.held) ? Verdict::Missed
                                                                                 : Verdict::Open;
}

void PuzzleState::hold() {
  piece_queue.swap();
  hold_used = true;
}

bool PuzzleState::may_hold(const Puzzle& puzzle) const {
  return puzzle.rules->hold && !hold_used && piece_queue.other();
}

Position PuzzleState::position(const Puzzle& puzzle) const {
  PieceQueue left = piece_queue;
  if (left.queue.empty()) left.swap();
  return {.rules = puzzle.rules,
          .stack = {grid},
          .piece = spawned(*puzzle.rules, left.queue.front()),
          .previews = {left.queue.begin() + 1, left.queue.end()},
          .held = left.held,
          .can_hold = may_hold(puzzle),
          .chain = puzzle.start.chain};
}

}  // namespace blocks
