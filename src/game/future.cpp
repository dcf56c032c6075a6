#include "game/future.hpp"

#include <algorithm>

namespace blocks {

StartPosition position_in(const Match& match, Foresight foresight) {
  const Setup& setup = match.setup();
  const Engine& engine = match.game().engine();
  const int given = static_cast<int>(setup.start.queue.size());
  const int in_play = engine.pieces() + (engine.held() && !setup.start.held ? 1 : 0);  // its index
  int end = in_play + 1 + engine.rules().previews;
  if (foresight == Foresight::ToBagsEnd)
    end = given + (std::max(end - given, 0) + kShapes - 1) / kShapes * kShapes;

  StartPosition position{.board = engine.board(), .held = engine.held(), .chain = engine.chain()};
  position.chain.clears = std::min(position.chain.clears, kLongestStartCombo);
  Dealer dealer(engine.rules().randomiser, round_seed(setup.seed, match.round()),
                setup.start.queue);
  for (int index = 0; index < std::min(end, in_play + Dealer::kMaxGiven); ++index) {
    const Shape shape = dealer.deal();
    if (index >= in_play) position.queue.push_back(shape);
  }
  if (engine.in_play())
    position.queue.front() = engine.piece().shape;  // it may have come from hold
  return position;
}

}  // namespace blocks
