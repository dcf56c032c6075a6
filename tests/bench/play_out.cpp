#include "tests/bench/play_out.hpp"

#include <algorithm>

#include "game/attack.hpp"
#include "search/key_scheduler.hpp"

namespace blocks {
namespace {

// Returns the pieces in the order in which they were dealt, as far as the player saw them.
std::vector<Shape> dealt_shapes(std::span<const PlayedPiece> recorded) {
  std::vector<Shape> dealt;
  std::size_t used = 0;
  for (const PlayedPiece& played : recorded) {
    const std::vector<Shape> visible = piece_queue_of(played.position).queue;
    dealt.resize(used);
    dealt.insert(dealt.end(), visible.begin(), visible.end());
    used += played.move.hold && !played.position.held ? 2 : 1;
  }
  return dealt;
}

void raise_same_garbage(Engine& engine, const PlayedPiece& recorded) {
  for (int y = std::max(kRows - recorded.garbage_rows_raised, 0); y < kRows; ++y) {
    int hole = 0;
    while (hole + 1 < engine.rules().width && recorded.grid_after.filled({hole, y})) ++hole;
    engine.raise_garbage(hole);
  }
}

// A move that no keys can make in our engine is put straight into place.
Outcome lock_move(Engine& engine, const Move& move) {
  if (const std::optional<Keys> keys = keys_for(engine, move)) {
    for (const Action key : *keys) {
      if (const Outcome outcome = engine.apply(key); outcome.locked) return outcome;
    }
  } else if (move.hold) {
    engine.apply(Action::Hold);
  }
  engine.set_piece(move.placement.piece);
  return engine.lock();
}

}  // namespace

std::vector<PlayedPiece> play_out(std::span<const PlayedPiece> recorded, const Mode& mode,
                                  const Move& first, const PlayOutBot& bot, int count) {
  const PlayedPiece& start = recorded[0];
  recorded = recorded.first(std::min<std::size_t>(recorded.size(), count));
  const std::vector<Shape> queue = dealt_shapes(recorded);
  Engine engine(start.rules(), {.level_fixed = true,
                                .board = start.engine.board(),
                                .queue = queue,
                                .held = start.position.held,
                                .chain = start.position.chain});
  engine.spawn();
  std::vector<PlayedPiece> pieces;
  for (int i = 0; i < count && engine.in_play(); ++i) {
    const bool is_recorded = i < std::ssize(recorded);
    PlayedPiece played{.number = start.number + i,
                       .round = start.round,
                       .engine = engine,
                       .position = position_of(engine),
                       .move = first,
                       .duration = is_recorded ? recorded[i].duration : start.duration};
    Position& position = played.position;
    position.stack.incoming = is_recorded ? recorded[i].position.stack.incoming : 0;
    position.strategy = strategy_for(position, mode, kMinFreeRowsToAttack);
    if (i > 0) {
      const Weights& weights = expert_weights_for(bot.strategy.value_or(position.strategy));
      played.move = Planner(position, bot.limits, {}, &weights).finish().best();
    }
    const Outcome outcome = lock_move(engine, played.move);
    played.lock.piece = outcome.piece;
    played.lock.placed = outcome.placed;
    played.attack = attack_of(engine.rules(), outcome.placed.clear);
    if (is_recorded) {
      raise_same_garbage(engine, recorded[i]);
      played.garbage_rows_raised = recorded[i].garbage_rows_raised;
    }
    played.grid_after = Grid(engine.rules(), engine.board());
    engine.spawn();
    if (!engine.in_play()) played.ending = Ending::ToppedOut;
    pieces.push_back(std::move(played));
  }
  return pieces;
}

}  // namespace blocks
