#include "coach/moves.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "search/surface.hpp"

namespace blocks {
namespace {

std::vector<Candidate> rank_moves(const Game& game, bool hold) {
  if (game.over()) return {};
  const Engine& engine = game.engine();
  const Position position = position_of(game);
  Position with_real_gravity = position;
  with_real_gravity.gravity = engine.gravity();
  std::vector<Candidate> candidates;
  for (const Move& move : legal_moves(with_real_gravity)) {
    if (move.hold != hold) continue;
    candidates.push_back({.placement = move.placement,
                          .keys = keys_for(engine, move).value_or(Keys{}),
                          .value = Planner(position, kQuickSearch, {move}).finish().value()});
  }
  std::stable_sort(candidates.begin(), candidates.end(), has_higher_value);
  return candidates;
}

}  // namespace

std::vector<Move> legal_moves(const Position& position) {
  const Rules& rules = *position.rules;
  std::vector<Move> moves;
  std::vector<Placement> placements;
  const auto add_moves = [&](const Piece& piece, bool hold) {
    find_placements(position, piece, placements);
    for (const Placement& placement : placements) moves.push_back({hold, placement});
  };
  add_moves(position.piece, /*hold=*/false);
  const std::optional<Shape> from_hold = piece_queue_of(position).piece_from_hold();
  if (position.can_hold && from_hold)
    add_moves(spawned_on(rules, position.stack.grid, *from_hold, position.chain), /*hold=*/true);
  return moves;
}

std::vector<Move> find_clean_moves(const Position& position) {
  std::vector<Move> moves = legal_moves(position);
  std::erase_if(moves, [&](const Move& move) {
    return !holes_created(*position.rules, position.stack.grid, move.placement.piece).empty();
  });
  return moves;
}

std::vector<Point> holes_created(const Rules& rules, const Grid& grid, const Piece& piece) {
  // Grid::fill() would remove full rows, but the holes are wanted in the rows of `grid`.
  Grid with_piece = grid;
  with_piece.add(cells(rules, piece));
  const Column full_rows = with_piece.full_rows();
  std::vector<Point> holes;
  for (int x = 0; x < rules.width; ++x) {
    const int new_top = kRows - column_height(with_piece.columns[x] & ~full_rows);
    const int old_top = kRows - column_height(grid.columns[x]);
    for (int y = std::max(new_top, 0); y < old_top; ++y) {
      if (!with_piece.filled({x, y})) holes.push_back({x, y});
    }
  }
  return holes;
}

bool creates_sealed_hole(const Rules& rules, const Grid& grid, const Piece& piece) {
  Grid after = grid;
  const Column cleared_rows = after.fill(cells(rules, piece));
  if (cleared_rows != 0) return false;
  std::vector<Point> unreached_holes = holes_created(rules, grid, piece);
  for (int shape = 0; shape < kShapes; ++shape) {
    const Position position{
        .rules = &rules, .stack = {after}, .piece = spawned(rules, static_cast<Shape>(shape))};
    for (const Move& move : legal_moves(position)) {
      for (const Point& cell : cells(rules, move.placement.piece))
        std::erase(unreached_holes, cell);
    }
  }
  return !unreached_holes.empty();
}

int lines_cleared(const Position& position, const Move& move) {
  Grid grid = position.stack.grid;
  return std::popcount(grid.fill(cells(*position.rules, move.placement.piece)));
}

Move without_needless_spin(const Position& position, Move move) {
  if (lines_cleared(position, move) == 0)
    move.placement = without_needless_spin(*position.rules, position.stack.grid, move.placement);
  return move;
}

std::vector<Piece> pieces_of(const std::vector<Move>& moves) {
  std::vector<Piece> pieces;
  pieces.reserve(moves.size());
  for (const Move& move : moves) pieces.push_back(move.placement.piece);
  return pieces;
}

std::vector<std::array<Point, 4>> cells_before_line_clears(const Rules& rules, Board board,
                                                           const std::vector<Piece>& pieces) {
  constexpr int kAboveBoard = -1;
  // original_row[y] is the row of the original board that is now at row y.
  std::vector<int> original_row(kRows);
  std::iota(original_row.begin(), original_row.end(), 0);
  std::vector<std::array<Point, 4>> original_cells;
  for (const Piece& piece : pieces) {
    std::array<Point, 4> piece_cells = cells(rules, piece);
    for (Point& cell : piece_cells) cell.y = cell.y < 0 ? kAboveBoard : original_row[cell.y];
    original_cells.push_back(piece_cells);

    const std::uint32_t cleared_rows = place(rules, board, piece).rows;
    for (int y = 0; y < kRows; ++y) {
      if ((cleared_rows >> y & 1) == 0) continue;
      original_row.erase(original_row.begin() + y);
      original_row.insert(original_row.begin(), kAboveBoard);
    }
  }
  return original_cells;
}

bool play_move(Engine& engine, const Move& move) {
  const std::optional<Keys> keys = keys_for(engine, move);
  if (!keys) return false;
  for (const Action key : *keys) engine.apply(key);
  // Under rules with buttons, the keys leave the piece for gravity to lock.
  if (engine.in_play()) engine.apply(Action::HardDrop);
  engine.spawn();
  return true;
}

std::vector<Candidate> rank_placements(const Game& game) {
  return rank_moves(game, /*hold=*/false);
}

std::vector<Candidate> rank_placements_after_hold(const Game& game) {
  std::vector<Candidate> candidates = rank_moves(game, /*hold=*/true);
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return candidate.placement.piece.shape == game.engine().piece().shape;
  });
  return candidates;
}

}  // namespace blocks
