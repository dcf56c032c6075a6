// Where a search starts: what a player can see of a game, which is all that the bot may know.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "game/game.hpp"
#include "search/evaluate.hpp"

namespace blocks {

// It can be filled in by hand, or taken from an Engine or a Game.
struct Position {
  const Rules* rules = nullptr;
  Stack stack{};
  Piece piece{};
  std::vector<Shape> previews{};
  std::optional<Shape> held{};
  bool can_hold = false;
  Chain chain{};
  Gravity gravity = Gravity::Gradual;  // Instant as soon as pieces land before they can be steered
  int lines_left = 0;                  // to the goal; 0 for none
  bool digging = false;                // only garbage counts towards it
  Strategy strategy = Strategy::Survive;
};

constexpr int kRoomToBuild = 8;  // rows, with fewer of which a person had better just survive
Strategy strategy_for(const Position& position, const Mode& mode, int least_room);

Position position_of(const Engine& engine);  // with no goal but to survive
Position position_of(const Game& game);      // with its mode's goal, and its incoming garbage
Position position_of(const Rules& rules, const StartPosition& start);  // its queue is not empty

// A held piece and a queue that ends. A held piece can still be played once the queue has run out.

struct PieceQueue {
  std::vector<Shape> queue{};  // from the piece in play on
  std::optional<Shape> held{};

  // The piece that hold would bring in.
  std::optional<Shape> other() const {
    return held || queue.size() < 2 ? held : std::optional(queue[1]);
  }

  // Whether that shape can be one of the next so many to be played.
  bool can_play(Shape shape, int pieces) const {
    const auto end =
        queue.begin() + std::min<std::ptrdiff_t>(std::ssize(queue), pieces + (held ? 0 : 1));
    return held == shape || std::find(queue.begin(), end, shape) != end;
  }

  // As the hold key does. There has to be an other().
  void swap() {
    const std::optional<Shape> out = queue.empty() ? std::nullopt : std::optional(queue[0]);
    if (out) queue.erase(queue.begin());
    if (held) queue.insert(queue.begin(), *held);
    held = out;
  }

  // Plays one of the two that can be. True if that takes the hold key.
  bool take(Shape shape) {
    const bool holds = queue.empty() || queue[0] != shape;
    if (holds) swap();
    queue.erase(queue.begin());
    return holds;
  }
};

inline PieceQueue piece_queue_of(const Position& position) {
  PieceQueue piece_queue{position.previews, position.held};
  piece_queue.queue.insert(piece_queue.queue.begin(), position.piece.shape);
  return piece_queue;
}

}  // namespace blocks
