// A held piece and a queue that ends. A held piece can still be played once the queue has run out.
#pragma once

#include <optional>
#include <vector>

#include <algorithm>
#include "search/position.hpp"

namespace blocks {

struct Lineup {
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

inline Lineup lineup_of(const Position& position) {
  Lineup lineup{position.previews, position.held};
  lineup.queue.insert(lineup.queue.begin(), position.piece.shape);
  return lineup;
}

}  // namespace blocks
