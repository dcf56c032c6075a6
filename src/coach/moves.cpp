#include "coach/moves.hpp"

#include <algorithm>
#include <bit>

#include <numeric>

namespace blocks {

std::vector<Move> moves_in(const Position& position) {
  const Rules& rules = *position.rules;
  std::vector<Move> moves;
  std::vector<Placement> placements;
  const auto add = [&](const Piece& piece, bool hold) {
    if (position.stack.grid.overlaps(cells(rules, piece))) return;
    find_placements(rules, position.stack.grid, piece, position.gravity, placements);
    for (const Placement& placement : placements) moves.push_back({hold, placement});
  };
  add(position.piece, false);
  if (position.can_hold && (position.held || !position.previews.empty()))
    add(spawned(rules, position.held ? *position.held : position.previews.front()), true);
  return moves;
}

std::vector<Point> holes_made(const Rules& rules, const Grid& grid, const Piece& piece) {
  const auto points = cells(rules, piece);
  Grid with = grid;
  for (const Point& p : points) with.columns[p.x] |= Column{1} << (p.y + kSky);
  const Column cleared = with.full_rows();
  std::vector<Point> holes;
  for (int x = 0; x < rules.width; ++x) {
    const int top = std::countr_zero(with.columns[x] & ~cleared) - kSky;
    for (int y = std::max(top, 0); y < std::countr_zero(grid.columns[x]) - kSky; ++y) {
      if (!with.filled({x, y})) holes.push_back({x, y});
    }
  }
  return holes;
}

bool any_sealed(const Rules& rules, const Grid& grid, const Piece& piece) {
  std::vector<Point> holes = holes_made(rules, grid, piece);
  Grid after = grid;
  if (after.fill(cells(rules, piece)) != 0) return false;  // a clear is a purpose of its own
  for (int shape = 0; shape < kShapes; ++shape) {
    for (const Move& move : moves_in({.rules = &rules,
                            .stack = {after},
                            .piece = spawned(rules, static_cast<Shape>(shape))})) {
      for (const Point& p : cells(rules, move.placement.piece)) std::erase(holes, p);
    }
  }
  return !holes.empty();
}

std::vector<Move> clean_moves_in(const Position& position) {
  std::vector<Move> moves = moves_in(position);
  std::erase_if(moves, [&](const Move& move) {
    return !holes_made(*position.rules, position.stack.grid, move.placement.piece).empty();
  });
  return moves;
}

int lines_cleared(const Position& position, const Move& move) {
  return std::popcount(
      Grid(position.stack.grid).fill(cells(*position.rules, move.placement.piece)));
}

std::vector<Piece> pieces_of(const std::vector<Move>& moves) {
  std::vector<Piece> pieces;
  pieces.reserve(moves.size());
  for (const Move& move : moves) pieces.push_back(move.placement.piece);
  return pieces;
}

std::vector<std::array<Point, 4>> on_first_board(const Rules& rules, Board board,
                                                 const std::vector<Piece>& pieces) {
  std::vector<int> first_row(kRows);
  std::iota(first_row.begin(), first_row.end(), 0);
  std::vector<std::array<Point, 4>> all;
  for (const Piece& piece : pieces) {
    all.push_back(cells(rules, piece));
    for (Point& p : all.back()) p.y = p.y < 0 ? -1 : first_row[p.y];
    const Placed placed = place(rules, board, piece);
    for (int y = 0; y < kRows; ++y) {
      if ((placed.rows >> y & 1) == 0) continue;
      first_row.erase(first_row.begin() + y);
      first_row.insert(first_row.begin(), -1);
    }
  }
  return all;
}

bool play_move(Engine& engine, const Move& move) {
  const std::optional<Keys> keys = keys_for(engine, move);
  if (!keys) return false;
  for (const Action key : *keys) engine.apply(key);
  engine.spawn();
  return true;
}

std::vector<Candidate> analyze(const Game& game) {
  if (game.over()) return {};
  const Engine& engine = game.engine();
  const Position position = position_of(game);
  std::vector<Placement> placements;
  find_placements(engine.rules(), position.stack.grid, engine.piece(), engine.gravity(),
                  placements);
  std::vector<Candidate> candidates;
  for (const Placement& placement : placements) {
    const Move move{false, placement};
    candidates.push_back({placement, keys_for(engine, move).value_or(Keys{}),
                          Planner(position, kQuickSearch, {move}).finish().value()});
  }
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.value > b.value; });
  return candidates;
}

}  // namespace blocks
