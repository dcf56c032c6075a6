// A held piece and a queue that ends. A held piece can still be played once the queue has run out.
#pragma once

#include <optional>
#include <vector>

#include "search/position.hpp"

namespace blocks {

struct Lineup {
  std::vector<Shape> queue{};  // from the piece in play on
  std::optional<Shape> held{};

  // The piece that hold would bring in.
  std::optional<Shape> other() const {
    return held || queue.size() < 2 ? held : std::optional(queue[1]);
  }

  // Plays one of the two that can be. True if that takes the hold key.
  bool take(Shape shape) {
    const bool holds = queue.empty() || queue[0] != shape;
    const int dealt = queue.empty() ? 0 : holds && !held ? 2 : 1;
    if (holds) held = queue.empty() ? std::nullopt : std::optional(queue[0]);
    queue.erase(queue.begin(), queue.begin() + dealt);
    return holds;
  }
};

inline Lineup lineup_of(const Position& position) {
  Lineup lineup{position.previews, position.held};
  lineup.queue.insert(lineup.queue.begin(), position.piece.shape);
  return lineup;
}

}  // namespace blocks
