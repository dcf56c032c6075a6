// The search path is stored in a vector rather than on the call stack, so that the search can stop
// after a slice of work and resume later.
#include "search/solver.hpp"

#include <algorithm>
#include <bit>

namespace blocks {
namespace {

// Three kinds of answer share the memo, so each key has one of these tags above its board.
constexpr std::uint64_t kFailureTag = std::uint64_t{1} << 61;
constexpr std::uint64_t kReachableTag = std::uint64_t{2} << 61;
constexpr std::uint64_t kTilingTag = std::uint64_t{3} << 61;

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

ShapeCounts count_shapes(std::uint64_t queue) {
  ShapeCounts counts;
  for (; queue != 0; queue = without_front(queue)) counts = counts.with(front_of(queue));
  return counts;
}

}  // namespace

std::vector<int> Solver::heights_for(const Position& position) const {
  const auto available = 1 + std::ssize(position.previews) + (position.held ? 1 : 0);
  const int min_rows = std::max(stack_height(position), 1);
  std::vector<int> heights;
  for (int rows = min_rows; rows <= cell_rules_.max_rows(); ++rows) {
    const int empty = std::popcount(cell_rules_.from_grid(position.stack.grid, rows));
    if (empty > 0 && empty % 4 == 0 && empty / 4 <= available) heights.push_back(rows);
  }
  return heights;
}

void Solver::start(const Position& position, std::vector<int> heights, std::optional<Shape> saved) {
  position_ = position;
  saved_ = saved;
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
  if (saved_ && count_shapes(queue).of(*saved_) == 0) return;
  const Tiling tiling = test_tiling(empty, queue);
  if (tiling != Tiling::Impossible)
    push_node(empty, queue, position_.can_hold, tiling == Tiling::Found);
}

void Solver::push_node(EmptyCells empty, PackedQueue queue, bool can_hold, bool has_tiling) {
  const Node node{empty, queue, branches_.size(), branches_.size(), has_tiling};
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
  if (shape == saved_ && count_shapes(queue_after).of(shape) == 0) return;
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
    if (path_.size() > 1) memo_.store(failure_key(node.empty, node.queue), false);
    branches_.resize(node.first_branch);
    path_.pop_back();
    return;
  }
  const Branch branch = branches_[node.next_branch++];
  const EmptyCells empty = branch.empty_after;
  if (empty != 0 && memo_.find(failure_key(empty, branch.queue_after)).has_value()) return;
  const Tiling tiling = test_tiling(empty, branch.queue_after);
  if (tiling == Tiling::Impossible || !is_reachable(node.empty, branch)) return;
  done_ = empty == 0;
  if (!done_) push_node(empty, branch.queue_after, rules_->hold, tiling == Tiling::Found);
}

Memo::Key Solver::failure_key(EmptyCells empty, PackedQueue queue) const {
  return {empty | kFailureTag, queue << kBitsPerPiece | (saved_ ? cell_of(*saved_) : kEmpty)};
}

bool Solver::is_reachable(EmptyCells empty, const Branch& branch) {
  const bool reachable_by_hard_drop = (branch.piece & cell_rules_.covered(empty)) == 0;
  if (reachable_by_hard_drop) return true;
  const Memo::Key key = {empty | kReachableTag, branch.piece};
  if (const std::optional<bool> cached = memo_.find(key)) return *cached;

  work_in_slice_ += kWorkToFindPlacements;
  find_placements(*rules_, cell_rules_.to_grid(empty), spawned(*rules_, branch.shape),
                  Gravity::Gradual, placements_);
  const auto matches_branch = [&](const Placement& placement) {
    return cell_rules_.from_points(cells(*rules_, placement.piece)) == branch.piece;
  };
  return memo_.store(key, std::any_of(placements_.begin(), placements_.end(), matches_branch));
}

Solver::Tiling Solver::test_tiling(EmptyCells empty, PackedQueue queue) {
  ShapeCounts counts = count_shapes(queue);
  // A count at its limit stands for that many pieces or more.
  if (saved_ && counts.of(*saved_) < ShapeCounts::kMax) counts = counts.without(*saved_);
  tiling_steps_left_ = kMaxTilingSteps;
  if (!can_tile(empty, counts, {}, cell_rules_.height(empty))) return Tiling::Impossible;
  return tiling_steps_left_ < 0 ? Tiling::Unknown : Tiling::Found;
}

// Goes on with the first tiling test on the path that gave up, since that one could rule out the
// most. The cache lets the test skip what it has already done.
void Solver::resume_tiling_test() {
  const auto node =
      std::find_if(path_.begin(), path_.end(), [](const Node& n) { return !n.has_tiling; });
  if (node == path_.end()) return;
  const Tiling tiling = test_tiling(node->empty, node->queue);
  node->has_tiling = tiling == Tiling::Found;
  if (tiling != Tiling::Impossible) return;
  branches_.resize(node->first_branch);
  path_.erase(node, path_.end());
}

// Tests whether the pieces in `counts` can cover the empty cells exactly, in rows that can clear in
// some order. It tries each tile that covers the first empty cell, and recurses. If it runs out of
// steps it returns true, so that no solvable board is ever rejected.
bool Solver::can_tile(EmptyCells empty, ShapeCounts counts, ClearOrder order, int height) {
  if (empty == 0) return true;
  // The filled columns on the left are dropped, which puts the first empty cell in column 0.
  const int row = std::countr_zero(empty) % cell_rules_.max_rows();
  empty >>= std::countr_zero(empty) - row;
  if (!column_parity_allows(cell_rules_, empty, counts)) return false;
  if (!cell_rules_.parts_are_multiples_of_four(empty)) return false;
  const Memo::Key key = {empty | kTilingTag, order.bits() << ShapeCounts::kBits | counts.bits()};
  if (const std::optional<bool> cached = memo_.find(key)) return *cached;

  ++work_in_slice_;
  --tiling_steps_left_;
  if (tiling_steps_left_ < 0) return true;
  for (const EmptyCellRules::Tile& tile : cell_rules_.tiles_starting_at(row)) {
    if (tile.height > height) break;
    if ((tile.cells & ~empty) != 0 || counts.of(tile.shape) == 0) continue;
    ClearOrder next_order = order;
    if (!next_order.add(tile)) continue;
    if (can_tile(empty & ~tile.cells, counts.without(tile.shape), next_order, height)) {
      // An answer that was only assumed must not be cached.
      if (tiling_steps_left_ >= 0) memo_.store(key, true);
      return true;
    }
  }
  return memo_.store(key, false);
}

void Solver::think() {
  work_in_slice_ = 0;
  if (!done_) resume_tiling_test();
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

std::vector<FixedPiece> Solver::fixed_pieces() const {
  std::vector<FixedPiece> pieces;
  EmptyCells uncleared = path_.front().empty;
  for (const Node& node : path_) {
    const Branch& branch = branches_[node.next_branch - 1];
    const EmptyCells piece = cell_rules_.before_clears(branch.piece, uncleared);
    pieces.push_back(cell_rules_.to_fixed_piece(branch.shape, piece));
    uncleared &= ~piece;
  }
  return pieces;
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
