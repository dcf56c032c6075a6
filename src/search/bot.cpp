#include "search/bot.hpp"

#include <algorithm>
#include <utility>

namespace blocks {

void MoveSearch::look_for_perfect_clear(const Position& position, int slices) {
  const int height = height_of(position.stack.grid, position.rules->width);
  if (position.gravity == Gravity::Instant || height > Solver::kMaxRows) return;
  solver_.emplace(*position.rules);
  solver_->start(position, solver_->heights_for(position));
  patience_ = slices;
}

void MoveSearch::think() {
  if (!solver_) return planner_.think();
  solver_->think();
  if (solver_->solved()) perfect_clear_ = solver_->moves();
  if (solver_->done() || --patience_ == 0) solver_.reset();
}

MoveSearch& MoveSearch::finish() {
  while (!done()) think();
  return *this;
}

namespace {

// clang-format off
constexpr std::array<Skill, kMaxBotLevel> kLadder = {{
    {.limits = {.depth = 1, .width = 1, .noise = 2600}, .holds = false, .ambition = 0,
     .ponder = 1500, .between_keys = 350},
    {.limits = {.depth = 1, .width = 1, .noise = 700}, .holds = false, .ambition = 50,
     .ponder = 1100, .between_keys = 280},
    {.limits = {.depth = 2, .width = 4, .noise = 400}, .holds = false, .ambition = 70,
     .ponder = 850, .between_keys = 220},
    {.limits = {.depth = 2, .width = 4, .noise = 300}, .ambition = 80,
     .ponder = 700, .between_keys = 170},
    {.limits = {.depth = 2, .width = 8, .noise = 150}, .ponder = 520, .between_keys = 130},
    {.limits = {.depth = 3, .width = 10, .noise = 80}, .ponder = 400, .between_keys = 100},
    {.limits = {.depth = 4, .width = 16, .noise = 40}, .ponder = 300, .between_keys = 78},
    {.limits = {.depth = 5, .width = 30}, .ponder = 220, .between_keys = 60},
    {.limits = {.depth = 6, .width = 50}, .ponder = 160, .between_keys = 46},
    {.limits = {.depth = 6, .width = 160}, .expert = true, .ponder = 110, .between_keys = 35},
}};
// clang-format on

}  // namespace

Skill skill_at(int level) { return kLadder[level - 1]; }

// Two equal bots with the same pieces would mirror each other for ever without a little noise.
Skill skill_for(const Setup& setup, int side) {
  Skill skill = skill_at(setup.players[side].level);
  if (setup.mode->versus()) skill.limits.noise += 60;
  return skill;
}

MoveSearch move_search_for(const Position& position, const Skill& skill, const Weights* weights) {
  constexpr int kSolverSlices = 100;
  if (weights == nullptr && skill.expert) weights = &expert_weights_for(position.strategy);
  SearchLimits limits = skill.limits;
  if (position.strategy == Strategy::Dig)
    limits.width = std::min(limits.width, kFullSearch.width);  // it is dearer
  MoveSearch thinker(position, limits, weights);
  if (skill.expert &&
      (position.strategy == Strategy::Attack || position.strategy == Strategy::Duel))
    thinker.look_for_perfect_clear(position, kSolverSlices);
  return thinker;
}

Bot::Bot(const Match& match, int side, Skill skill, const Weights* weights)
    : side_(side),
      skill_(skill),
      weights_(weights),
      random_(match.setup().seed * 2 + side),
      due_(match.time() + match.countdown()) {}

std::optional<Action> Bot::act(const Match& match) {
  const Game& game = match.game(side_);
  if (match.round_over() || game.over() || match.countdown() > 0) {
    due_ = match.next_frame();
    return std::nullopt;
  }
  if (const std::array piece = {match.round(), game.engine().pieces()}; piece != looked_at_) {
    looked_at_ = piece;
    look(game);
    due_ += time_standing(game, skill_.ponder);
    return std::nullopt;
  }
  if (!scheduler_) {
    const Move& move = search_->finish().best();
    scheduler_.emplace(move, keys_for(game.engine(), move).value_or(Keys{Action::HardDrop}),
                       seen_ + skill_.ponder, skill_.between_keys);
  }
  if (std::exchange(waited_, !waited_)) return scheduler_->take_key();
  due_ += scheduler_->wait(game);
  return std::nullopt;
}

// Its hands are quick enough for any gravity short of 20G.
void Bot::look(const Game& game) {
  constexpr int kMood = 20;  // pieces
  Position position = position_of(game);
  position.gravity = game.engine().gravity();
  position.can_hold = position.can_hold && skill_.holds;
  if (skill_.expert) position.strategy = strategy_for(position, game.mode(), -kRows);
  const bool ambitious = game.engine().pieces() % kMood * 100 < skill_.ambition * kMood;
  if (!ambitious && position.strategy != Strategy::Dig) position.strategy = Strategy::Survive;
  skill_.limits.seed = random_.next();
  search_ = move_search_for(position, skill_, weights_);
  scheduler_.reset();
  seen_ = game.time();
  waited_ = false;
}

}  // namespace blocks
