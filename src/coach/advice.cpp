#include "coach/advice.hpp"

#include <algorithm>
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
  const int height = height_of(position.stack.grid, position.rules->width);
  const bool has_room = kRows - height - position.stack.incoming >= kMinFreeRowsToAttack;
  return has_room ? weights_for(Strategy::Quads) : expert_weights_for(Strategy::Dig);
}

}  // namespace

bool is_plain_drop(const Position& position, const Piece& piece) {
  const auto points = cells(*position.rules, piece);
  return std::none_of(points.begin(), points.end(),
                      [&](Point cell) { return position.stack.grid.covered(cell); });
}

std::vector<Move> natural_moves(const Position& position) {
  std::vector<Move> moves = find_clean_moves(position);
  for (Move& move : moves) {
    if (lines_cleared(position, move) == 0)
      move.placement = without_needless_spin(*position.rules, position.stack.grid, move.placement);
  }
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

Move Adviser::best_of(std::vector<Move> moves) const {
  if (moves.size() == 1) return moves[0];
  return Planner(position_, kDeepAdvice, std::move(moves), weights_[0]).finish().best();
}

Adviser::Gain Adviser::gain_of(const Move& move) const {
  int sum = 0;
  int least = kMaxGain;
  for (int opinion = 0; opinion < kOpinions; ++opinion) {
    const int value = value_of(move, opinion);
    if (value < -kGoalValue / 2) return {0, 0};
    const int gain = std::min(value - played_values_[opinion], kMaxGain);
    sum += gain;
    least = std::min(least, gain);
  }
  return {sum / kOpinions, least};
}

std::vector<Move> Adviser::line_from(const Move& first, int count) const {
  std::vector<Move> line;
  Engine engine = played_.engine;
  Move move = first;
  while (play_move(engine, move)) {
    line.push_back(move);
    if (std::ssize(line) == count || !engine.in_play()) break;
    const Position position = position_of(engine);
    std::vector<Move> moves = natural_moves(position);
    if (moves.empty()) break;
    move = Planner(position, kShallowAdvice, std::move(moves), weights_[0]).finish().best();
  }
  return line;
}

Move best_clean_move(Position position) {
  position.strategy = infer_strategy(position);
  return Planner(position, kPuzzleAdvice, find_clean_moves(position)).finish().best();
}

bool is_acceptable_move(Position position, const Move& move) {
  constexpr int kClearGain = 300;
  const std::vector<Move> clean_moves = find_clean_moves(position);
  position.lines_left = 0;
  for (const Strategy strategy :
       {Strategy::Attack, Strategy::Dig, Strategy::Quads, Strategy::Survive}) {
    position.strategy = strategy;
    const int best_value = Planner(position, kPuzzleAdvice, clean_moves).finish().value();
    const int played_value = Planner(position, kPuzzleAdvice, {move}).finish().value();
    if (best_value - played_value < kClearGain) return true;
  }
  return false;
}

}  // namespace blocks
