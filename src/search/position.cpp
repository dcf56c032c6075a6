#include "search/position.hpp"

#include <algorithm>

namespace blocks {
namespace {

int garbage_rows(const Board& board) {
  return static_cast<int>(std::count_if(board.begin(), board.end(), [](const auto& row) {
    return std::find(row.begin(), row.end(), kGarbage) != row.end();
  }));
}

}  // namespace

// Building for spins and fours takes previews, hold, room, and time to steer.
Strategy strategy_for(const Position& position, const Mode& mode, int least_room) {
  const Rules& rules = *position.rules;
  if (mode.garbage == Garbage::Dig) return Strategy::Dig;
  if (mode.ranking == Ranking::Time || !rules.hold) return Strategy::Survive;
  const int room = kRows - height_of(position.stack.grid, rules.width) - position.stack.incoming;
  if (position.gravity == Gravity::Instant || room < least_room) return Strategy::Survive;
  return mode.garbage == Garbage::None ? Strategy::Attack : Strategy::Duel;
}

Position position_of(const Engine& engine) {
  constexpr int kTooFastToSteer = 100 * kUnitsPerMs;
  return {.rules = &engine.rules(),
          .stack = {Grid(engine.rules(), engine.board()), garbage_rows(engine.board())},
          .piece = engine.piece(),
          .previews = {engine.previews().begin(), engine.previews().end()},
          .held = engine.held(),
          .can_hold = engine.can_hold(),
          .chain = engine.chain(),
          .gravity = engine.period() < kTooFastToSteer ? Gravity::Instant : Gravity::Gradual};
}

Position position_of(const Game& game) {
  Position position = position_of(game.engine());
  position.stack.incoming = game.incoming().rows();
  position.lines_left = std::max(game.goal() - game.progress(), 0);
  position.digging = game.mode().garbage == Garbage::Dig;
  position.strategy = strategy_for(position, game.mode(), kRoomToBuild);
  return position;
}

Position position_of(const Rules& rules, const StartPosition& start) {
  return {.rules = &rules,
          .stack = {Grid(rules, start.board)},
          .piece = spawned(rules, start.queue.front()),
          .previews = {start.queue.begin() + 1, start.queue.end()},
          .held = start.held,
          .can_hold = rules.hold,
          .chain = start.chain};
}

}  // namespace blocks
