#include "search/position.hpp"

#include <algorithm>

namespace blocks {
namespace {

// Returns how far a piece falls between the first and the last of the taps that take it to a wall.
int rows_to_reach_wall(const TapTiming& timing) {
  constexpr int kTapsToWall = 4;
  return (kTapsToWall - 1) * timing.tap_interval / timing.frames_per_row;
}

// A person is taken to move a piece as fast as DAS does, which is ten times a second.
TapTiming human_tapping(int level) {
  constexpr int kDasFrames = 6;
  const int frames_per_row = nes_frames_per_row(level);
  return {frames_per_row, frames_per_row, kDasFrames, kDasFrames};
}

}  // namespace

int count_garbage_rows(const Board& board) {
  const auto has_garbage = [](const auto& row) {
    return std::find(row.begin(), row.end(), kGarbage) != row.end();
  };
  return static_cast<int>(std::count_if(board.begin(), board.end(), has_garbage));
}

// Building T-spins and quads needs free rows and time to steer, and is too slow for a race. It also
// needs hold, except under rules with buttons, where quads are the whole game.
Strategy strategy_for(const Position& position, const Mode& mode, int min_free_rows) {
  if (mode.garbage == Garbage::Dig) return Strategy::Dig;
  if (mode.ranking == Ranking::Time) return Strategy::Survive;
  const int rows = free_rows(position);
  if (position.tapping) {
    const bool is_safe = rows - rows_to_reach_wall(*position.tapping) >= min_free_rows;
    return is_safe ? Strategy::Quads : Strategy::Survive;
  }
  if (!position.rules->hold || position.gravity == Gravity::Instant || rows < min_free_rows)
    return Strategy::Survive;
  return mode.garbage == Garbage::None ? Strategy::Attack : Strategy::Duel;
}

Piece spawned_on(const Rules& rules, const Grid& grid, Shape shape, const Chain& chain) {
  const Piece piece = spawned(rules, shape);
  if (rules.entry == nullptr || height_of(grid, rules.width) <= kRows - rules.spawn_rows)
    return piece;
  Board board{};
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < rules.width; ++x) board[y][x] = grid.filled({x, y}) ? kStone : kEmpty;
  }
  return rules.entry(rules, board, piece, chain);
}

Position position_of(const Engine& engine) {
  // A person cannot steer a piece that takes less than this time to fall a row.
  constexpr int kMinPeriodToSteer = 100 * kUnitsPerMs;
  Position position = {
      .rules = &engine.rules(),
      .stack = {Grid(engine.rules(), engine.board()), count_garbage_rows(engine.board())},
      .piece = engine.piece(),
      .previews = {engine.previews().begin(), engine.previews().end()},
      .held = engine.held(),
      .can_hold = engine.can_hold(),
      .chain = engine.chain()};
  if (!engine.rules().game->buttons) {
    if (engine.period() < kMinPeriodToSteer) position.gravity = Gravity::Instant;
    return position;
  }
  position.tapping = human_tapping(engine.level());
  if (!engine.in_play()) {
    position.piece = spawned(engine.rules(), position.previews.front());
    position.previews.erase(position.previews.begin());
  }
  return position;
}

Position position_of(const Game& game) {
  Position position = position_of(game.engine());
  if (position.tapping && game.nes()->has_gravity()) {
    position.tapping->frames_to_fall = game.nes()->frames_to_fall(game.engine().level());
  } else if (position.tapping) {
    constexpr int kAmpleFrames = 1000;
    position.tapping->frames_to_fall = kAmpleFrames;
    position.tapping->frames_per_row = kAmpleFrames;
  }
  position.stack.incoming = game.incoming().rows();
  position.lines_left = std::max(game.goal() - game.progress(), 0);
  position.digging = game.mode().garbage == Garbage::Dig;
  position.strategy = strategy_for(position, game.mode(), kMinFreeRowsToAttack);
  return position;
}

Position position_of(const Rules& rules, const StartPosition& start) {
  const Grid grid(rules, start.board);
  return {.rules = &rules,
          .stack = {grid},
          .piece = spawned_on(rules, grid, start.queue.front(), start.chain),
          .previews = {start.queue.begin() + 1, start.queue.end()},
          .held = start.held,
          .can_hold = rules.hold,
          .chain = start.chain};
}

void find_placements(const Position& position, const Piece& piece, std::vector<Placement>& out) {
  const Rules& rules = *position.rules;
  const Grid& grid = position.stack.grid;
  if (position.tapping) {
    find_tapped_placements(rules, grid, piece, *position.tapping, out);
  } else if (grid.overlaps(cells(rules, piece))) {
    out.clear();
  } else {
    find_placements(rules, grid, piece, position.gravity, out);
  }
}

std::optional<Shape> PieceQueue::piece_from_hold() const {
  if (held) return held;
  if (queue.size() < 2) return std::nullopt;
  return queue[1];
}

bool PieceQueue::can_play_within(Shape shape, int piece_count) const {
  if (held == shape) return true;
  // An empty hold slot lets the player reach one piece further into the queue.
  const int reach = held ? piece_count : piece_count + 1;
  const auto end = queue.begin() + std::min<std::ptrdiff_t>(std::ssize(queue), reach);
  return std::find(queue.begin(), end, shape) != end;
}

void PieceQueue::press_hold() {
  const std::optional<Shape> previously_held = held;
  held.reset();
  if (!queue.empty()) {
    held = queue.front();
    queue.erase(queue.begin());
  }
  if (previously_held) queue.insert(queue.begin(), *previously_held);
}

bool PieceQueue::play(Shape shape) {
  const bool needs_hold = queue.empty() || queue.front() != shape;
  if (needs_hold) press_hold();
  queue.erase(queue.begin());
  return needs_hold;
}

PieceQueue piece_queue_of(const Position& position) {
  PieceQueue piece_queue{position.previews, position.held};
  piece_queue.queue.insert(piece_queue.queue.begin(), position.piece.shape);
  return piece_queue;
}

}  // namespace blocks
