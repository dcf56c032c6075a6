#include "practice/judge.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "coach/advice.hpp"
#include "coach/moves.hpp"

namespace blocks {
namespace {

constexpr const char* kMisplacedText = "That piece goes somewhere else.";
constexpr const char* kNoPerfectClearText = "No perfect clear is possible now.";
constexpr const char* kBrokenComboText = "No line cleared, so the combo broke.";

std::string unreachable_goal_text(const Puzzle& puzzle) {
  switch (puzzle.goal) {
    case Puzzle::Goal::PerfectClear: return kNoPerfectClearText;
    case Puzzle::Goal::Spin: return "The spin is not possible now.";
    case Puzzle::Goal::Combo: return "The combo cannot be finished now.";
    case Puzzle::Goal::Dig: return "Too few pieces are left now.";
    case Puzzle::Goal::Quad: return "The quad is not possible now.";
    default: return "The remaining pieces cannot finish it.";
  }
}

// Explains why a piece leaves all the routes that the player was on in the state `before` it.
std::string left_routes_text(const Puzzle& puzzle, const PuzzleState& before, const Piece& piece) {
  const RouteProgress& progress = before.route_progress;
  const CellSet piece_cells = UnclearedRows(progress.filled).cells_of(cells(*puzzle.rules, piece));
  for (const int index : before.routes) {
    const Route& route = puzzle.routes[index];
    const std::size_t current = progress.current_stage(route);
    if (current == route.stages.size()) continue;
    const Stage& stage = route.stages[current];
    if (stage.slot == piece_cells) return "The T must spin in there, and clear its lines.";
    if (stage.kind == Stage::Kind::PerfectClear) return kNoPerfectClearText;
    if (stage.kind == Stage::Kind::Combo) return kBrokenComboText;
  }
  return kMisplacedText;
}

// Explains why PuzzleState::play() rejected the placement that led to `state`.
std::string rejected_placement_text(const Puzzle& puzzle, const PuzzleState& state) {
  if (!puzzle.plans.empty()) return kMisplacedText;
  if (puzzle.goal == Puzzle::Goal::Combo) return kBrokenComboText;
  if (puzzle.goal == Puzzle::Goal::Spin && state.pieces_placed == puzzle.max_pieces)
    return "That was not the right spin.";
  return unreachable_goal_text(puzzle);
}

// Hashes a state, so that the search visits it only once however many orders of moves lead to it.
Memo::Key hash_state(const PuzzleState& state, std::size_t plan_number) {
  Memo::Key key{plan_number, 0};
  const auto mix = [&](std::uint64_t word) {
    // Random serves as the hash function. A Memo needs a nonzero first word with its top bit clear.
    key.first = Random(key.first ^ word).next() >> 2 | 1;
    key.second = Random(key.second + word).next();
  };
  for (const Column column : state.grid.columns) mix(column);
  // The held piece and the rows to dig take three bits each, below the length of the queue.
  const int held = state.piece_queue.held ? cell_of(*state.piece_queue.held) : kEmpty;
  mix((state.piece_queue.queue.size() << 6) + (held << 3) + state.rows_to_dig);
  return key;
}

// This quick test saves the search from playing moves that cannot be part of a solution.
bool is_worth_trying(const Puzzle& puzzle, const PuzzleState& state, const Piece& piece) {
  if (!state.plans.empty()) {
    const Point cell = cells(*puzzle.rules, piece).front();
    return cell.y >= 0 && state.plans[0][cell.y][cell.x] == cell_of(piece.shape);
  }
  const bool must_spin_now =
      puzzle.goal == Puzzle::Goal::Spin && state.pieces_placed + 1 == puzzle.max_pieces;
  return !must_spin_now || piece.shape == puzzle.spin_shape;
}

}  // namespace

Judge::Judge(const Puzzle& puzzle)
    : puzzle_(&puzzle), spawn_states_{PuzzleState(puzzle)}, state_(puzzle) {
  start_search();
}

// ---- Following the player ----

void Judge::on_hold() {
  if (state_.can_hold(*puzzle_)) {
    state_.hold();
    // An opener's targets stay as they are while the player follows them.
    if (puzzle_->goal == Puzzle::Goal::Opener && !answer_.empty() && answer_.front().hold) {
      answer_.front().hold = false;
    } else {
      start_search();
    }
  } else {
    set_missed("There is no piece to swap with.");
  }
}

void Judge::on_lock(const Placement& placement, const std::optional<FinesseFault>& fault) {
  const Move move{state_.hold_used, placement};
  const bool is_opener = puzzle_->goal == Puzzle::Goal::Opener;
  const bool follows_guide = is_opener && answer_.size() > 1 &&
                             cells(*puzzle_->rules, answer_.front().placement.piece) ==
                                 cells(*puzzle_->rules, placement.piece);
  const PuzzleState before = state_;
  const Verdict verdict = state_.play(*puzzle_, placement);
  spawn_states_.push_back(state_);
  if (puzzle_->goal == Puzzle::Goal::FixMistake) {
    if (is_acceptable_move(spawn_states_.front().position(*puzzle_), move)) {
      set_solved();
    } else {
      set_missed("There was a much better move.");
    }
  } else if (verdict == Verdict::Missed) {
    set_missed(is_opener ? left_routes_text(*puzzle_, before, placement.piece)
                         : rejected_placement_text(*puzzle_, state_));
  } else if (puzzle_->goal == Puzzle::Goal::Finesse && fault) {
    set_missed(count_with_noun(fault->extra_keys(), "key") + " too many.");
  } else if (verdict == Verdict::Solved) {
    set_solved();
  } else if (follows_guide && state_.routes.front() == before.routes.front()) {
    answer_.erase(answer_.begin());
  } else {
    start_search();
  }
}

void Judge::on_none_fits() {
  if (puzzle_->fitting_openers->empty()) {
    set_solved();
  } else {
    set_missed("There was an opener to build.");
  }
}

const Route* Judge::route() const {
  return state_.routes.empty() ? nullptr : &puzzle_->routes[state_.routes.front()];
}

void Judge::undo() {
  if (spawn_states_.size() > 1) spawn_states_.pop_back();
  state_ = spawn_states_.back();
  start_search();
}

// ---- The verdict ----

// Stops any search, and forgets the verdict and the answer.
void Judge::reset() {
  solver_.reset();
  guide_.reset();
  search_stack_.clear();
  verdict_ = Verdict::InProgress;
  miss_reason_.clear();
  answer_.clear();
}

void Judge::set_solved() {
  reset();
  verdict_ = Verdict::Solved;
}

void Judge::set_missed(std::string reason) {
  reset();
  verdict_ = Verdict::Missed;
  miss_reason_ = std::move(reason);
}

void Judge::set_answer(std::vector<Move> moves) {
  reset();
  answer_ = std::move(moves);
}

// ---- The search ----

void Judge::start_search() {
  reset();
  if (puzzle_->goal == Puzzle::Goal::FixMistake) {
    set_answer({best_clean_move(state_.position(*puzzle_))});
  } else if (puzzle_->goal == Puzzle::Goal::PerfectClear) {
    const Position position = state_.position(*puzzle_);
    solver_.emplace(*puzzle_->rules);
    solver_->start(position, solver_->heights_for(position));
  } else if (puzzle_->goal == Puzzle::Goal::Opener) {
    // A bag that fits no opener is not a miss until the player has made a move.
    const bool none_fits = puzzle_->fitting_openers && puzzle_->fitting_openers->empty();
    if (!none_fits || state_.pieces_placed > 0 || state_.hold_used)
      guide_.emplace(*puzzle_, state_, GuideSearch::Accept::AnyMoves);
  } else {
    plans_tried_ = 0;
    visited_ = Memo(Solver::kDefaultMemoBytes);
    search_next_plan();
  }
}

// The queue was dealt for one route. A player who has built a stage of another route has not made a
// mistake, so the puzzle is solved there if the queue cannot go on.
void Judge::on_guide_done() {
  if (guide_->gave_up()) {
    set_answer({});
  } else if (!guide_->found()) {
    const bool is_perfect_clear =
        route()->stages[state_.route_progress.current_stage(*route())].kind ==
        Stage::Kind::PerfectClear;
    set_missed(is_perfect_clear ? kNoPerfectClearText : unreachable_goal_text(*puzzle_));
  } else {
    std::vector<int>& routes = state_.routes;
    std::iter_swap(routes.begin(), std::find(routes.begin(), routes.end(), guide_->route()));
    set_answer(guide_->moves());
    if (answer_.empty()) set_solved();
  }
}

// Plans are searched one at a time, so that the answer follows the same plan for as long as that
// plan is possible. A puzzle without plans is searched once.
void Judge::search_next_plan() {
  const std::size_t search_count = std::max<std::size_t>(state_.plans.size(), 1);
  if (plans_tried_ == search_count) {
    set_missed(unreachable_goal_text(*puzzle_));
    return;
  }
  PuzzleState root = state_;
  if (!state_.plans.empty()) root.plans = {state_.plans[plans_tried_]};
  ++plans_tried_;
  push_node(root);
}

void Judge::push_node(const PuzzleState& state) {
  std::vector<Move> moves = legal_moves(state.position(*puzzle_));
  std::erase_if(moves, [&](const Move& move) {
    return !is_worth_trying(*puzzle_, state, move.placement.piece);
  });
  search_stack_.push_back({state, std::move(moves)});
}

// Tries the next move of the deepest node, or backtracks if that node has no moves left.
void Judge::search_step() {
  SearchNode& node = search_stack_.back();
  if (node.moves_tried == node.moves.size()) {
    search_stack_.pop_back();
    if (search_stack_.empty()) search_next_plan();
    return;
  }
  PuzzleState next = node.state;
  const Verdict verdict = next.play(*puzzle_, node.moves[node.moves_tried].placement);
  ++node.moves_tried;
  if (verdict == Verdict::Solved) {
    // The plan that worked goes to the front, so that the next search tries it first.
    if (!state_.plans.empty()) std::swap(state_.plans[0], state_.plans[plans_tried_ - 1]);
    set_answer(moves_on_search_stack());
  } else if (verdict == Verdict::InProgress) {
    const Memo::Key key = hash_state(next, plans_tried_);
    if (visited_.find(key).has_value()) return;
    visited_.store(key, true);
    push_node(next);
  }
}

// Returns the move that each node tried last. A spin that the goal does not need is replaced with
// a plain drop where possible, so that the answer is easier to play.
std::vector<Move> Judge::moves_on_search_stack() const {
  const bool goal_needs_spins = puzzle_->goal == Puzzle::Goal::Spin;
  std::vector<Move> moves;
  for (const SearchNode& node : search_stack_) {
    Move move = node.moves[node.moves_tried - 1];
    if (!goal_needs_spins || lines_cleared(node.state.position(*puzzle_), move) == 0)
      move.placement = without_needless_spin(*puzzle_->rules, node.state.grid, move.placement);
    moves.push_back(move);
  }
  return moves;
}

void Judge::think() {
  constexpr int kStepsPerSlice = 200;
  for (int i = 0; i < kStepsPerSlice && !search_stack_.empty(); ++i) search_step();
  if (guide_) {
    guide_->think();
    if (guide_->done()) on_guide_done();
  }
  if (!solver_) return;
  solver_->think();
  if (!solver_->done()) return;
  if (solver_->solved()) {
    set_answer(solver_->moves());
  } else {
    set_missed(unreachable_goal_text(*puzzle_));
  }
}

Judge& Judge::finish() {
  while (searching()) think();
  return *this;
}

bool is_solvable(const Puzzle& puzzle) {
  return Judge(puzzle).finish().verdict() == Verdict::InProgress;
}

}  // namespace blocks
