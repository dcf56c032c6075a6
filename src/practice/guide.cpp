#include "practice/guide.hpp"

#include <algorithm>
#include <bit>

#include "formats/notation.hpp"

namespace blocks {
namespace {

// These are the costs of a guide's moves. Another build of the same outline is better than a tuck.
constexpr int kUndrawnPlaceCost = 1;
constexpr int kLaterStageCost = 3;
constexpr int kTuckCost = 10;
// A guide that costs this much is no longer the opener as it is taught.
constexpr int kUntaughtCost = 200;
constexpr int kHalfTurnCost = 1000;
constexpr int kUnfinishedStageCost = 2000;
constexpr int kMidAirCost = 50'000;

constexpr std::size_t kMaxGuideNodes = 50'000;

Board board_of(const Grid& grid) {
  Board board{};
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kOpenerWidth; ++x) board[y][x] = grid.filled({x, y}) ? kStone : kEmpty;
  }
  return board;
}

CellSet column_of_cells(int x) {
  CellSet column;
  for (int y = 0; y < kRows; ++y) column.set(bit_of({x, y}));
  return column;
}

// Returns false if some separate part of `empty` is not a whole number of pieces. The cells above
// and below a row that may clear can come together, so they are not separate.
bool splits_into_pieces(CellSet empty, const CellSet& clearing_rows) {
  static const CellSet not_left_column = ~column_of_cells(0);
  static const CellSet not_right_column = ~column_of_cells(kOpenerWidth - 1);
  const CellSet passable = empty | clearing_rows;
  for (std::size_t seed = empty.size() - 1; empty.any(); --seed) {
    if (!empty[seed]) continue;
    CellSet part;
    CellSet grown = CellSet().set(seed);
    while (grown != part) {
      part = grown;
      const CellSet open = part & empty;
      grown |= ((open & not_left_column) >> 1 | (open & not_right_column) << 1) & empty;
      grown |= (grown >> kOpenerWidth | grown << kOpenerWidth) & passable;
    }
    if ((part & empty).count() % kCellsPerPiece != 0) return false;
    empty &= ~part;
  }
  return true;
}

}  // namespace

std::optional<Keys> guide_keys(const Rules& rules, const Board& board, const Placement& placement,
                               ActionSet unbound) {
  // Holding the soft drop key also takes a piece to the floor.
  const bool reaches_floor = !unbound.has(Action::Floor) || !unbound.has(Action::SoftDrop);
  const Piece start = spawned(rules, placement.piece.shape);
  unbound.add(Action::SoftDrop);
  unbound.add(Action::Floor);
  std::optional<Keys> keys = find_path(rules, board, start, Gravity::Gradual, placement, unbound);
  if (keys || !reaches_floor) return keys;
  unbound.set(Action::Floor, false);
  // A tuck or a spin is taught without the 180 rotation, even if that would save a key.
  ActionSet without_180 = unbound;
  without_180.add(Action::HalfTurn);
  keys = find_path(rules, board, start, Gravity::Gradual, placement, without_180);
  return keys ? keys : find_path(rules, board, start, Gravity::Gradual, placement, unbound);
}

GuideSearch::GuideSearch(const Puzzle& puzzle, const PuzzleState& state, Accept accept)
    : puzzle_(&puzzle), accept_(accept), starts_after_hold_(state.hold_used) {
  for (const int route : state.routes) {
    const auto is_same_route = [&](const Node& start) {
      return puzzle.routes[start.route].has_outlines_of(puzzle.routes[route]);
    };
    if (std::any_of(nodes_.begin(), nodes_.end(), is_same_route)) continue;
    // The guide stays on the first route for as long as that can be built as it is taught.
    enqueue({nodes_.empty() ? 0 : kUntaughtCost, positions_searched()});
    nodes_.push_back({state.grid, state.route_progress, state.piece_queue, route});
  }
}

GuideSearch::RouteFacts GuideSearch::facts_of(const Route& route) {
  RouteFacts facts;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kOpenerWidth; ++x) {
      const int cell = route.drawing[y][x];
      if (is_piece_cell(cell)) facts.cells_by_shape[cell - 1].set(bit_of({x, y}));
    }
  }
  CellSet filled = filled_cells(route.start());
  for (const Stage& stage : route.stages) {
    filled |= stage.outline;
    facts.drawn_shapes.push_back(count_shapes_in(route.drawing, filled));
    facts.clearing_rows.push_back(full_rows_of(filled & ~stage.slot));
  }
  return facts;
}

bool GuideSearch::gave_up() const { return !found_ && nodes_.size() >= kMaxGuideNodes; }

void GuideSearch::think() {
  constexpr int kStepsPerSlice = 50;
  for (int i = 0; i < kStepsPerSlice && !done(); ++i) step();
}

void GuideSearch::finish() {
  while (!done()) step();
}

std::vector<Move> GuideSearch::moves() const {
  std::vector<Move> moves;
  for (int node = *found_; nodes_[node].parent >= 0; node = nodes_[node].parent)
    moves.insert(moves.begin(), nodes_[node].move);
  return moves;
}

void GuideSearch::enqueue(const Entry& entry) {
  if (accept_ == Accept::AnyMoves || entry.cost < kUntaughtCost) open_.push(entry);
}

void GuideSearch::step() {
  const Entry entry = open_.top();
  open_.pop();
  if (entry.ends_early) {
    found_ = entry.node;
    return;
  }
  Node& node = nodes_[entry.node];
  auto& seen = seen_[{node.route, node.pieces.queue.size(), node.pieces.held}];
  if (seen.contains(node.progress.filled)) return;
  if (node.keys_unchecked) {
    enqueue({entry.cost + check_keys(node), entry.node});
    return;
  }
  seen.insert(node.progress.filled);

  const Route& route = puzzle_->routes[node.route];
  const std::size_t stage = node.progress.current_stage(route);
  if (stage == route.stages.size()) {
    found_ = entry.node;
    return;
  }
  const bool can_hold = node.parent >= 0 || !starts_after_hold_;
  if (stage > 0 && can_hold && node.progress.between_stages(route)) {
    const int stages_left = static_cast<int>(route.stages.size() - stage);
    enqueue({entry.cost + stages_left * kUnfinishedStageCost, entry.node, /*ends_early=*/true});
  }
  if (node.pieces.queue.empty()) {
    // The last piece comes out of hold by itself.
    if (node.pieces.held) add_moves(entry, *node.pieces.held, /*hold=*/false);
    return;
  }
  if (perfect_clear_is_ruled_out(node, can_hold)) return;
  // The moves without hold are added last, so that they are tried first.
  const Shape current = node.pieces.queue.front();
  const Shape from_hold = node.pieces.piece_from_hold().value_or(current);
  if (can_hold && from_hold != current) add_moves(entry, from_hold, /*hold=*/true);
  add_moves(entry, current, /*hold=*/false);
}

// Returns the further cost of the node's tuck or spin, and drops a spin that it does not need.
int GuideSearch::check_keys(Node& node) const {
  node.keys_unchecked = false;
  const Rules& rules = *puzzle_->rules;
  const Board board = board_of(nodes_[node.parent].grid);
  Placement& placement = node.move.placement;
  const Piece start = spawned(rules, placement.piece.shape);
  std::vector<Placement> ways = {placement};
  if (!node.needs_spin && placement.spin != Spin::None)
    ways.insert(ways.begin(), {placement.piece, Spin::None});
  for (const int cost : {0, kHalfTurnCost}) {
    ActionSet unbound;
    unbound.add(Action::SoftDrop);
    unbound.set(Action::HalfTurn, cost == 0);
    for (const Placement& way : ways) {
      if (!find_path(rules, board, start, Gravity::Gradual, way, unbound)) continue;
      placement = way;
      return cost;
    }
  }
  return kMidAirCost;
}

// The solver is much quicker than this search at proving that there is no perfect clear.
bool GuideSearch::perfect_clear_is_ruled_out(const Node& node, bool can_hold) {
  const Route& route = puzzle_->routes[node.route];
  const std::size_t stage = node.progress.current_stage(route);
  if (route.stages[stage].kind != Stage::Kind::PerfectClear) return false;
  const int pieces = node.progress.pieces_left(route, stage);
  const CellSet& filled = node.progress.filled;
  const CellSet rows_left = (filled | route.stages[stage].outline) & ~full_rows_of(filled);
  const int height = static_cast<int>(rows_left.count()) / kOpenerWidth;
  const std::vector<Shape>& queue = node.pieces.queue;
  if (pieces > std::min<int>(kShapes, std::ssize(queue)) || height > Solver::kMaxRows) return false;

  const Rules& rules = *puzzle_->rules;
  if (!solver_) solver_.emplace(rules);
  solver_->start({.rules = &rules,
                  .stack = {node.grid},
                  .piece = spawned(rules, queue.front()),
                  .previews = {queue.begin() + 1, queue.end()},
                  .held = node.pieces.held,
                  .can_hold = can_hold},
                 {height});
  return !solver_->finish().solved();
}

void GuideSearch::add_moves(const Entry& entry, Shape shape, bool hold) {
  const Rules& rules = *puzzle_->rules;
  // The node is copied, because adding its children may move it.
  const Node from = nodes_[entry.node];
  const Route& route = puzzle_->routes[from.route];
  if (!facts_.contains(from.route)) facts_[from.route] = facts_of(route);
  const Piece start = spawned(rules, shape);
  if (from.grid.overlaps(cells(rules, start))) return;
  std::vector<Placement> placements;
  find_placements(rules, from.grid, start, Gravity::Gradual, placements);

  const UnclearedRows rows(from.progress.filled);
  for (const Placement& placement : placements) {
    const std::array<Point, 4> points = cells(rules, placement.piece);
    const CellSet piece_cells = rows.cells_of(points);
    Grid grid = from.grid;
    const int lines = std::popcount(grid.fill(points));
    const auto index = from.progress.stage_of(route, piece_cells, placement.spin, lines);
    if (!index) continue;
    const Stage& stage = route.stages[*index];
    const CellSet still_empty = stage.outline & ~(stage.slot | from.progress.filled | piece_cells);
    if (!splits_into_pieces(still_empty, facts_[from.route].clearing_rows[*index])) continue;

    const bool needs_spin = piece_cells == stage.slot;
    const bool is_tuck = !needs_spin && std::any_of(points.begin(), points.end(), [&](Point cell) {
      return from.grid.covered(cell);
    });
    const int cost = cost_of(from, *index, shape, piece_cells) + (is_tuck ? kTuckCost : 0);
    Node next{.grid = grid,
              .progress = from.progress,
              .pieces = from.pieces,
              .route = from.route,
              .parent = entry.node,
              .move = {hold, placement},
              .needs_spin = needs_spin,
              .keys_unchecked = needs_spin || is_tuck};
    if (!next.keys_unchecked) next.move.placement.spin = Spin::None;
    next.progress.add(shape, piece_cells);
    next.pieces.play(shape);
    enqueue({entry.cost + cost, positions_searched()});
    nodes_.push_back(std::move(next));
  }
}

// Returns what it costs for a piece to differ from the drawing, in its place or in its order.
int GuideSearch::cost_of(const Node& from, std::size_t stage, Shape shape,
                         const CellSet& cells) const {
  const Route& route = puzzle_->routes[from.route];
  const RouteFacts& facts = facts_.at(from.route);
  const Stage& wanted = route.stages[stage];
  const int index = static_cast<int>(shape);
  const int cost = stage > from.progress.current_stage(route) ? kLaterStageCost : 0;
  if (!wanted.drawn || (cells & facts.cells_by_shape[index]) == cells) return cost;
  // A drawn perfect clear is there to be learnt, and a stage of several bags has too many builds.
  const bool teaches_drawing =
      wanted.kind == Stage::Kind::PerfectClear || wanted.pieces > kLargestBag;
  const bool is_spare_shape = from.progress.placed[index] >= facts.drawn_shapes[stage][index];
  return cost + (teaches_drawing || is_spare_shape ? kUntaughtCost : kUndrawnPlaceCost);
}

}  // namespace blocks
