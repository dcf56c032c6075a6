#include "practice/judge.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "coach/moves.hpp"
#include "coach/stack.hpp"

namespace blocks {
namespace {

std::string no_way_on(const Puzzle& puzzle) {
  switch (puzzle.goal) {
    case Puzzle::Goal::Perfect: return "No perfect clear is left.";
    case Puzzle::Goal::Spin: return "The spin is out of reach.";
    case Puzzle::Goal::Combo: return "The combo cannot go on to the end.";
    case Puzzle::Goal::Dig: return "That needs more pieces.";
    default: return "The pieces to come cannot finish it.";
  }
}

std::string plain_miss(const Puzzle& puzzle, const PuzzleState& headway) {
  if (!puzzle.plans.empty())
    return headway.plans.empty() ? "That was not its place." : "Those rows were for a T-spin.";
  if (puzzle.goal == Puzzle::Goal::Combo) return "That cleared nothing.";
  return puzzle.goal == Puzzle::Goal::Spin && headway.placed == puzzle.pieces
             ? "That was not the spin."
             : no_way_on(puzzle);
}

// Different orders of the same placements come to the same thing.
Memo::Key key_of(const PuzzleState& headway, std::size_t plan) {
  Memo::Key key{plan, 0};
  const auto mix = [&](std::uint64_t word) {
    key = {Random(key.first ^ word).next() >> 2 | 1, Random(key.second + word).next()};
  };
  for (const Column column : headway.grid.columns) mix(column);
  mix(headway.piece_queue.queue.size() * 64 +
      (headway.piece_queue.held ? cell_of(*headway.piece_queue.held) * 8 : 0) + headway.rows);
  return key;
}

}  // namespace

Judge::Judge(const Puzzle& puzzle) : puzzle_(&puzzle), earlier_{PuzzleState(puzzle)}, now_(puzzle) {
  search();
}

void Judge::held() {
  if (!now_.may_hold(*puzzle_)) return miss("There is no other piece.");
  now_.hold();
  search();
}

void Judge::locked(const Placement& placement, const std::optional<FinesseFault>& fault) {
  const Move move{now_.hold_used, placement};
  const Verdict verdict = now_.play(*puzzle_, placement);
  earlier_.push_back(now_);
  if (puzzle_->goal == Puzzle::Goal::FixMistake) {
    return is_sound(earlier_.front().position(*puzzle_), move)
               ? found({})
               : miss("There was a clearly better place.");
  }
  if (verdict == Verdict::Missed) return miss(plain_miss(*puzzle_, now_));
  if (puzzle_->goal == Puzzle::Goal::Finesse && fault)
    return miss(counted(fault->used - std::ssize(fault->shorter), "key") + " too many.");
  verdict == Verdict::Solved ? found({}) : search();
}

void Judge::undo() {
  if (earlier_.size() > 1) earlier_.pop_back();
  now_ = earlier_.back();
  search();
}

void Judge::search() {
  miss("");
  verdict_ = Verdict::Open;
  plans_tried_ = 0;
  seen_ = Memo(Solver::kLittleMemory);
  if (puzzle_->goal == Puzzle::Goal::FixMistake) {
    answer_ = {soundest_move(now_.position(*puzzle_))};
  } else if (puzzle_->goal == Puzzle::Goal::Perfect) {
    const Position position = now_.position(*puzzle_);
    solver_.emplace(*puzzle_->rules);
    solver_->start(position, solver_->heights_for(position));
  } else {
    try_next_plan();
  }
}

// One plan at a time, so that the answer keeps to the same one for as long as it can.
void Judge::try_next_plan() {
  if (plans_tried_ == std::max<std::size_t>(now_.plans.size(), 1)) return miss(no_way_on(*puzzle_));
  PuzzleState headway = now_;
  if (!now_.plans.empty()) headway.plans = {now_.plans[plans_tried_]};
  ++plans_tried_;
  fork(headway);
}

void Judge::fork(const PuzzleState& headway) {
  std::vector<Move> moves = moves_in(headway.position(*puzzle_));
  const bool last = puzzle_->goal == Puzzle::Goal::Spin && headway.placed + 1 == puzzle_->pieces;
  std::erase_if(moves, [&](const Move& move) {
    const Piece& piece = move.placement.piece;
    if (headway.plans.empty()) return last && piece.shape != puzzle_->shape;
    const Point first = cells(*puzzle_->rules, piece).front();
    return first.y < 0 || headway.plans[0][first.y][first.x] != cell_of(piece.shape);
  });
  path_.push_back({headway, std::move(moves)});
}

void Judge::step() {
  Fork& here = path_.back();
  if (here.next == here.moves.size()) {
    path_.pop_back();
    if (path_.empty()) try_next_plan();
    return;
  }
  PuzzleState headway = here.headway;
  const Verdict verdict = headway.play(*puzzle_, here.moves[here.next++].placement);
  if (verdict == Verdict::Open && !seen_.find(key_of(headway, plans_tried_))) {
    seen_.keep(key_of(headway, plans_tried_), true);
    fork(headway);
  }
  if (verdict != Verdict::Solved) return;
  std::vector<Move> moves;
  moves.reserve(path_.size());
  for (const Fork& one : path_) {
    Move& move = moves.emplace_back(one.moves[one.next - 1]);
    if (lines_cleared(one.headway.position(*puzzle_), move) == 0 ||
        (puzzle_->goal != Puzzle::Goal::Spin && !puzzle_->spins_only))
      move.placement = without_needless_spin(*puzzle_->rules, one.headway.grid, move.placement);
  }
  if (!now_.plans.empty()) std::swap(now_.plans[0], now_.plans[plans_tried_ - 1]);
  found(moves);
}

void Judge::think() {
  constexpr int kSteps = 200;
  for (int i = 0; i < kSteps && !path_.empty(); ++i) step();
  if (!solver_) return;
  solver_->think();
  if (solver_->done()) solver_->solved() ? found(solver_->moves()) : miss(no_way_on(*puzzle_));
}

Judge& Judge::finish() {
  while (busy()) think();
  return *this;
}

// With no moves left to make, the goal has been met.
void Judge::found(std::vector<Move> moves) {
  miss("");
  verdict_ = moves.empty() ? Verdict::Solved : Verdict::Open;
  answer_ = std::move(moves);
}

void Judge::miss(std::string why) {
  solver_.reset();
  path_.clear();
  answer_.clear();
  verdict_ = Verdict::Missed;
  why_ = std::move(why);
}

bool solvable(const Puzzle& puzzle) { return Judge(puzzle).finish().verdict() == Verdict::Open; }

}  // namespace blocks
