#include "coach/advice.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "coach/hint.hpp"
#include "coach/moves.hpp"

namespace blocks {
namespace {

// The mode's own opinion looks through all the previews, so that it sees a planned spin. The others
// look about as far ahead as a person does.
constexpr SearchLimits kDeepAdvice = {.depth = 6, .width = 24};
constexpr SearchLimits kShallowAdvice = {.depth = 4, .width = 12};
constexpr SearchLimits kPuzzleAdvice = {.depth = 4, .width = 16};
// No single opinion counts for more than this, even one that sees the played move top out.
constexpr int kMaxGain = 4000;

const Weights& weights_for_advice(const Position& position) {
  if (position.strategy != Strategy::Survive) return expert_weights_for(position.strategy);
  // The bot's way to survive is to burn lines at once, but people keep a well while there is room.
  const bool has_room = free_rows(position) >= kMinFreeRowsToAttack;
  return has_room ? weights_for(Strategy::Quads) : expert_weights_for(Strategy::Dig);
}

}  // namespace

std::vector<Move> moves_to_show(std::span<const PlayedPiece> pieces) {
  std::vector<Move> moves;
  for (const PlayedPiece& played : pieces) {
    // A piece that locked inside the stack cannot be shown as a move.
    if (!fits(played.rules(), played.engine.board(), played.lock.piece)) break;
    moves.push_back(played.move);
    if (played.garbage_rows_raised > 0 || moves.size() == kMovesShown) break;
  }
  return moves;
}

std::vector<Move> natural_moves(const Position& position) {
  std::vector<Move> moves = find_clean_moves(position);
  for (Move& move : moves) move = without_needless_spin(position, move);
  return moves;
}

Adviser::Adviser(const PlayedPiece& played)
    : played_(played),
      position_(played.position),
      weights_{&weights_for_advice(position_), &weights_for(Strategy::Quads),
               &weights_for(Strategy::Dig)} {
  // The mode's goal is ignored, so that only the quality of the stack counts.
  position_.lines_left = 0;
  for (int opinion = 0; opinion < kOpinions; ++opinion)
    played_values_[opinion] = value_of(played.move, opinion);
}

int Adviser::value_of(const Move& move, int opinion) const {
  const SearchLimits limits = opinion == 0 ? kDeepAdvice : kShallowAdvice;
  return Planner(position_, limits, {move}, weights_[opinion]).finish().value();
}

Move Adviser::best_of(const std::vector<Move>& moves) const {
  Planner planner(position_, kDeepAdvice, moves, weights_[0]);
  return planner.finish().has_move() ? planner.best() : moves[0];
}

Adviser::Gain Adviser::gain_of(const Move& move) const {
  std::array<int, kOpinions> gains{};
  for (int opinion = 0; opinion < kOpinions; ++opinion) {
    const int value = value_of(move, opinion);
    if (value < -kGoalValue / 2) return {0, 0};
    gains[opinion] = std::min(value - played_values_[opinion], kMaxGain);
  }
  return {std::reduce(gains.begin(), gains.end()) / kOpinions, gains[0]};
}

std::vector<Move> Adviser::line_from(const Move& first) const {
  std::vector<Move> line;
  Engine engine = played_.engine;
  Move move = first;
  while (play_move(engine, move)) {
    line.push_back(move);
    if (line.size() == kMovesShown || !engine.in_play()) break;
    const Position position = position_of(engine);
    std::vector<Move> moves = natural_moves(position);
    if (moves.empty()) break;
    Planner planner(position, kShallowAdvice, std::move(moves), weights_[0]);
    if (!planner.finish().has_move()) break;
    move = planner.best();
  }
  return line;
}

Move best_clean_move(Position position) {
  position.strategy = infer_strategy(position);
  return Planner(position, kPuzzleAdvice, find_clean_moves(position)).finish().best();
}

bool is_acceptable_move(Position position, const Move& move) {
  constexpr int kMaxLoss = 300;
  const std::vector<Move> clean_moves = find_clean_moves(position);
  position.lines_left = 0;
  for (const Strategy strategy :
       {Strategy::Attack, Strategy::Dig, Strategy::Quads, Strategy::Survive}) {
    position.strategy = strategy;
    const int best_value = Planner(position, kPuzzleAdvice, clean_moves).finish().value();
    const int played_value = Planner(position, kPuzzleAdvice, {move}).finish().value();
    if (best_value - played_value < kMaxLoss) return true;
  }
  return false;
}

}  // namespace blocks
