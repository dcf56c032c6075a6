// The search path is stored in a vector rather than on the call stack, so that the search can stop
// after a slice of work and resume later.
#include "search/solver.hpp"

#include <algorithm>
#include <bit>

namespace blocks {
namespace {

// Three kinds of answer share the memo, so each key carries one of these tags.
constexpr std::uint64_t kSolvableTag = std::uint64_t{1} << 61;
constexpr std::uint64_t kReachableTag = std::uint64_t{2} << 61;
constexpr std::uint64_t kTilingTag = std::uint64_t{3} << 61;

// Work is counted in units of about a tenth of a microsecond.
constexpr int kWorkPerSlice = 1000;
constexpr int kWorkToFindPlacements = 20;

// A tiling test that takes more steps than this gives up, and assumes that a tiling exists.
constexpr int kMaxTilingSteps = 300;

// ---- Solver::PackedQueue ----

// A piece is stored as cell_of(shape), which is never 0, so an empty queue is 0.
constexpr int kBitsPerPiece = 3;
constexpr std::uint64_t kPieceMask = (1 << kBitsPerPiece) - 1;

Shape front_of(std::uint64_t queue) { return static_cast<Shape>((queue & kPieceMask) - 1); }

std::uint64_t without_front(std::uint64_t queue) { return queue >> kBitsPerPiece; }

std::uint64_t with_front(Shape shape, std::uint64_t queue) {
  return queue << kBitsPerPiece | static_cast<std::uint64_t>(cell_of(shape));
}

// With hold, the first two pieces are interchangeable. Sorting them gives equivalent queues the
// same memo key.
std::uint64_t with_first_two_sorted(std::uint64_t queue) {
  const std::uint64_t tail = without_front(queue);
  if (tail == 0 || front_of(queue) <= front_of(tail)) return queue;
  return with_front(front_of(tail), with_front(front_of(queue), without_front(tail)));
}

// ---- Solver::ShapeCounts ----

constexpr int kBitsPerCount = 5;
constexpr std::uint64_t kCountMask = (1 << kBitsPerCount) - 1;

// Returns the counts for a single piece of this shape.
constexpr std::uint64_t count_unit(Shape shape) {
  return std::uint64_t{1} << kBitsPerCount * static_cast<int>(shape);
}

bool has_shape(std::uint64_t counts, Shape shape) {
  return (counts & kCountMask * count_unit(shape)) != 0;
}

std::uint64_t count_shapes(std::uint64_t queue) {
  std::uint64_t counts = 0;
  for (; queue != 0; queue = without_front(queue)) counts += count_unit(front_of(queue));
  return counts;
}

}  // namespace

int Solver::pieces_to_fill(const Position& position, int rows) const {
  const int empty_count = std::popcount(cell_rules_.from_grid(position.stack.grid, rows));
  return empty_count % 4 == 0 ? empty_count / 4 : 0;
}

std::vector<int> Solver::heights_for(const Position& position) const {
  const auto available = 1 + std::ssize(position.previews) + (position.held ? 1 : 0);
  const int min_rows = std::max(height_of(position.stack.grid, rules_->width), 1);
  std::vector<int> heights;
  for (int rows = min_rows; rows <= cell_rules_.max_rows(); ++rows) {
    const int needed = pieces_to_fill(position, rows);
    if (needed > 0 && needed <= available) heights.push_back(rows);
  }
  return heights;
}

void Solver::start(const Position& position, std::vector<int> heights) {
  position_ = position;
  heights_to_try_ = std::move(heights);
  path_.clear();
  branches_.clear();
  done_ = false;
}

void Solver::start_next_height() {
  const EmptyCells empty = cell_rules_.from_grid(position_.stack.grid, heights_to_try_.front());
  heights_to_try_.erase(heights_to_try_.begin());

  std::vector<Shape> shapes = position_.previews;
  if (position_.held) shapes.insert(shapes.begin(), *position_.held);
  shapes.insert(shapes.begin(), position_.piece.shape);
  // Pieces that come too late to be played are left out, so that more queues share a memo key.
  const std::size_t usable = std::popcount(empty) / 4 + (rules_->hold ? 1 : 0);
  shapes.resize(std::min(shapes.size(), usable));
  PackedQueue queue = 0;
  std::reverse(shapes.begin(), shapes.end());
  for (const Shape shape : shapes) queue = with_front(shape, queue);
  push_node(empty, queue, position_.can_hold);
}

void Solver::push_node(EmptyCells empty, PackedQueue queue, bool can_hold) {
  const Node node{empty, queue, branches_.size(), branches_.size()};
  path_.push_back(node);
  const Shape first = front_of(queue);
  const PackedQueue tail = without_front(queue);
  add_branches(node, first, tail);
  if (can_hold && tail != 0 && front_of(tail) != first)
    add_branches(node, front_of(tail), with_front(first, without_front(tail)));
}

// Inserts a branch for each place where the shape can rest, in order of penalty. Low placements
// that cover no empty cells are the most likely to succeed, so they come first.
void Solver::add_branches(const Node& node, Shape shape, PackedQueue queue_after) {
  constexpr int kPenaltyPerCoveredCell = 4;
  const auto by_penalty = [](const Branch& a, const Branch& b) { return a.penalty < b.penalty; };
  if (rules_->hold) queue_after = with_first_two_sorted(queue_after);
  resting_pieces_.clear();
  cell_rules_.add_resting_pieces(node.empty, shape, resting_pieces_);
  work_in_slice_ += static_cast<int>(resting_pieces_.size()) / 4 + 1;
  for (const EmptyCells piece : resting_pieces_) {
    const EmptyCells empty_after = cell_rules_.after_placing(node.empty, piece);
    if (!cell_rules_.parts_are_multiples_of_four(empty_after)) continue;
    const int covered_count = std::popcount(cell_rules_.covered(empty_after));
    const int penalty = kPenaltyPerCoveredCell * covered_count + cell_rules_.height(piece);
    const Branch branch{piece, empty_after, queue_after, shape, penalty};
    const auto first = branches_.begin() + static_cast<std::ptrdiff_t>(node.first_branch);
    branches_.insert(std::upper_bound(first, branches_.end(), branch, by_penalty), branch);
  }
}

// Tries the next branch of the deepest node, or backtracks if that node has none left.
void Solver::step() {
  ++work_in_slice_;
  if (path_.empty()) {
    done_ = heights_to_try_.empty();
    if (!done_) start_next_height();
    return;
  }
  Node& node = path_.back();
  if (node.next_branch == branches_.size()) {
    // The root's failure is not cached, because hold may have been unavailable only there.
    if (path_.size() > 1) memo_.store({node.empty, node.queue | kSolvableTag}, false);
    branches_.resize(node.first_branch);
    path_.pop_back();
    return;
  }
  const Branch branch = branches_[node.next_branch++];
  const EmptyCells empty = branch.empty_after;
  // Only failures are cached under kSolvableTag, so any entry rules the branch out.
  if (empty != 0 && memo_.find({empty, branch.queue_after | kSolvableTag}).has_value()) return;
  tiling_steps_left_ = kMaxTilingSteps;
  if (!can_tile(empty, count_shapes(branch.queue_after), cell_rules_.height(empty))) return;
  if (!is_reachable(node.empty, branch)) return;
  done_ = empty == 0;
  if (!done_) push_node(empty, branch.queue_after, rules_->hold);
}

bool Solver::is_reachable(EmptyCells empty, const Branch& branch) {
  const bool reachable_by_hard_drop = (branch.piece & cell_rules_.covered(empty)) == 0;
  if (reachable_by_hard_drop) return true;
  const Memo::Key key = {empty, branch.piece | kReachableTag};
  if (const std::optional<bool> cached = memo_.find(key)) return *cached;

  work_in_slice_ += kWorkToFindPlacements;
  find_placements(*rules_, cell_rules_.to_grid(empty), spawned(*rules_, branch.shape),
                  Gravity::Gradual, placements_);
  const auto matches_branch = [&](const Placement& placement) {
    return cell_rules_.from_points(cells(*rules_, placement.piece)) == branch.piece;
  };
  return memo_.store(key, std::any_of(placements_.begin(), placements_.end(), matches_branch));
}

// Tests whether the pieces in `counts` can cover the empty cells exactly, ignoring their order and
// gravity. It tries each tile that covers the first empty cell, and recurses. If it runs out of
// steps it returns true, so that no solvable board is ever rejected.
bool Solver::can_tile(EmptyCells empty, ShapeCounts counts, int height) {
  if (empty == 0) return true;
  // The filled columns on the left are dropped, which puts the first empty cell in column 0.
  const int row = std::countr_zero(empty) % cell_rules_.max_rows();
  empty >>= std::countr_zero(empty) - row;
  const Memo::Key key = {empty, counts | kTilingTag};
  if (const std::optional<bool> cached = memo_.find(key)) return *cached;

  ++work_in_slice_;
  --tiling_steps_left_;
  if (tiling_steps_left_ < 0) return true;
  for (const EmptyCellRules::Tile& tile : cell_rules_.tiles_starting_at(row)) {
    if (tile.height > height) break;
    if ((tile.cells & ~empty) != 0 || !has_shape(counts, tile.shape)) continue;
    if (can_tile(empty & ~tile.cells, counts - count_unit(tile.shape), height)) {
      // An answer that was only assumed must not be cached.
      if (tiling_steps_left_ >= 0) memo_.store(key, true);
      return true;
    }
  }
  return memo_.store(key, false);
}

void Solver::think() {
  work_in_slice_ = 0;
  while (!done_ && work_in_slice_ < kWorkPerSlice) step();
}

Solver& Solver::finish() {
  while (!done_) think();
  return *this;
}

// The estimate assumes that all the branches of a node take equally long.
int Solver::percent_done() const {
  constexpr std::size_t kDepthsCounted = 3;
  constexpr int kWholeSearch = 1'000'000;
  int finished = 0;
  int branch_share = kWholeSearch;
  for (std::size_t i = 0; i < kDepthsCounted && i + 1 < path_.size(); ++i) {
    const Node& node = path_[i];
    const auto branch_count = static_cast<int>(path_[i + 1].first_branch - node.first_branch);
    const auto branches_finished = static_cast<int>(node.next_branch - 1 - node.first_branch);
    branch_share /= branch_count;
    finished += branch_share * branches_finished;
  }
  return finished / (kWholeSearch / 100);
}

std::vector<Move> Solver::moves() const {
  std::vector<Move> moves;
  std::vector<Placement> placements;
  PieceQueue piece_queue = piece_queue_of(position_);
  for (const Node& node : path_) {
    const Branch& branch = branches_[node.next_branch - 1];
    const Grid grid = cell_rules_.to_grid(node.empty);
    find_placements(*rules_, grid, spawned(*rules_, branch.shape), Gravity::Gradual, placements);
    for (const Placement& placement : placements) {
      if (cell_rules_.from_points(cells(*rules_, placement.piece)) != branch.piece) continue;
      const bool hold = piece_queue.play(branch.shape);
      moves.push_back({hold, without_needless_spin(*rules_, grid, placement)});
    }
  }
  return moves;
}

}  // namespace blocks
