#include "practice/mistake.hpp"

#include <algorithm>

#include "coach/moves.hpp"
#include "practice/generators.hpp"
#include "practice/judge.hpp"

namespace blocks {
namespace {

// Returns the position that the player could see, with garbage turned into ordinary filled cells.
StartPosition visible_start_position(const Engine& engine) {
  StartPosition position{
      .board = engine.board(), .queue = {engine.piece().shape}, .held = engine.held()};
  for (auto& row : position.board) std::replace(row.begin(), row.end(), kGarbage, kStone);
  for (const Shape shape : engine.previews()) position.queue.push_back(shape);
  return position;
}

}  // namespace

std::optional<Mistake> mistake_from_finding(const Finding& finding) {
  if (finding.kind != Finding::Kind::Stack) return std::nullopt;
  const Engine& engine = finding.engine;
  // A puzzle has no gravity, so it could not pose the problem of tapping a piece over in time.
  if (engine.rules().game->buttons) return std::nullopt;
  Mistake mistake{.rules = &current_version_of(engine.rules()),
                  .position = visible_start_position(engine)};
  const Move& better_move = finding.better_moves.front();
  const int lines = lines_cleared(position_of(engine), better_move);
  if (better_move.placement.spin == Spin::Full && lines >= 2) mistake.spin_lines = lines;

  const Puzzle puzzle = mistake_puzzle(mistake);
  Judge judge(puzzle);
  if (judge.finish().verdict() != Verdict::InProgress) return std::nullopt;
  const Move& played_move = finding.played_moves.front();
  if (played_move.hold) judge.on_hold();
  judge.on_lock(played_move.placement);
  if (judge.verdict() != Verdict::Missed) return std::nullopt;
  return mistake;
}

Puzzle mistake_puzzle(const Mistake& mistake) {
  Puzzle puzzle{.goal = Puzzle::Goal::FixMistake,
                .rules = mistake.rules,
                .start = mistake.position,
                .instructions = "You made a mistake here. Find a better move.",
                .max_pieces = 1};
  if (mistake.spin_lines > 0) {
    set_spin_goal(puzzle, Shape::T, mistake.spin_lines, /*pieces=*/1);
    puzzle.instructions = "You missed a T-spin here. " + puzzle.instructions;
  }
  return puzzle;
}

}  // namespace blocks
