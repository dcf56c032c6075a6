#include "search/bot.hpp"

#include <algorithm>
#include <utility>

namespace blocks {

void MoveSearch::look_for_perfect_clear(const Position& position, int max_slices) {
  const int height = height_of(position.stack.grid, position.rules->width);
  if (position.gravity == Gravity::Instant || height > Solver::kMaxRows) return;
  solver_.emplace(*position.rules);
  solver_->start(position, solver_->heights_for(position));
  solver_slices_left_ = max_slices;
}

void MoveSearch::think() {
  if (!solver_) {
    planner_.think();
    return;
  }
  solver_->think();
  if (solver_->solved()) perfect_clear_ = solver_->moves();
  --solver_slices_left_;
  if (solver_->done() || solver_slices_left_ == 0) solver_.reset();
}

MoveSearch& MoveSearch::finish() {
  while (!done()) think();
  return *this;
}

namespace {

// clang-format off
constexpr std::array<Skill, kMaxBotLevel> kSkillByLevel = {{
    {.limits = {.depth = 1, .width = 1, .noise = 2600}, .uses_hold = false, .attack_percent = 0,
     .reaction_time = 1500, .key_interval = 350},
    {.limits = {.depth = 1, .width = 1, .noise = 700}, .uses_hold = false, .attack_percent = 50,
     .reaction_time = 1100, .key_interval = 280},
    {.limits = {.depth = 2, .width = 4, .noise = 400}, .uses_hold = false, .attack_percent = 70,
     .reaction_time = 850, .key_interval = 220},
    {.limits = {.depth = 2, .width = 4, .noise = 300}, .attack_percent = 80,
     .reaction_time = 700, .key_interval = 170},
    {.limits = {.depth = 2, .width = 8, .noise = 150}, .reaction_time = 520, .key_interval = 130},
    {.limits = {.depth = 3, .width = 10, .noise = 80}, .reaction_time = 400, .key_interval = 100},
    {.limits = {.depth = 4, .width = 16, .noise = 40}, .reaction_time = 300, .key_interval = 78},
    {.limits = {.depth = 5, .width = 30}, .reaction_time = 220, .key_interval = 60},
    {.limits = {.depth = 6, .width = 50}, .reaction_time = 160, .key_interval = 46},
    {.limits = {.depth = 6, .width = 160}, .expert = true, .reaction_time = 110, .key_interval = 35},
}};
// clang-format on

}  // namespace

Skill skill_at(int level) { return kSkillByLevel[level - 1]; }

Skill skill_for(const Setup& setup, int side) {
  // Without noise, two equal bots with the same pieces would mirror each other for ever.
  constexpr int kVersusNoise = 60;
  Skill skill = skill_at(setup.players[side].level);
  if (setup.mode->versus()) skill.limits.noise += kVersusNoise;
  return skill;
}

MoveSearch move_search_for(const Position& position, const Skill& skill, const Weights* weights) {
  constexpr int kSolverSlices = 100;
  if (weights == nullptr && skill.expert) weights = &expert_weights_for(position.strategy);
  SearchLimits limits = skill.limits;
  // A stack with garbage is slower to search, so the beam is narrower when digging.
  if (position.strategy == Strategy::Dig) limits.width = std::min(limits.width, kFullSearch.width);
  MoveSearch search(position, limits, weights);
  const bool attacking =
      position.strategy == Strategy::Attack || position.strategy == Strategy::Duel;
  if (skill.expert && attacking) search.look_for_perfect_clear(position, kSolverSlices);
  return search;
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
    due_ = match.next_frame_time();
    return std::nullopt;
  }
  const std::pair piece = {match.round(), game.engine().pieces()};
  if (piece != current_piece_) {
    current_piece_ = piece;
    start_search(game);
    due_ += time_until_fall(game, skill_.reaction_time);
    return std::nullopt;
  }
  if (!scheduler_) {
    const Move& move = search_->finish().best();
    scheduler_.emplace(move, keys_for(game.engine(), move).value_or(Keys{Action::HardDrop}),
                       piece_seen_time_ + skill_.reaction_time, skill_.key_interval);
  }
  if (key_scheduled_) {
    key_scheduled_ = false;
    return scheduler_->pop_key();
  }
  key_scheduled_ = true;
  due_ += scheduler_->time_until_next_key(game);
  return std::nullopt;
}

void Bot::start_search(const Game& game) {
  Position position = position_of(game);
  // Unlike a person, the bot can steer a piece at any gravity below 20G.
  position.gravity = game.engine().gravity();
  position.can_hold = position.can_hold && skill_.uses_hold;
  // The expert goes on attacking however high its stack is.
  if (skill_.expert)
    position.strategy = strategy_for(position, game.mode(), /*min_free_rows=*/-kRows);

  // A weaker bot attacks during the first part of each cycle of pieces, and then plays to survive.
  constexpr int kCyclePieces = 20;
  const int cycle_percent = game.engine().pieces() % kCyclePieces * 100 / kCyclePieces;
  if (cycle_percent >= skill_.attack_percent && position.strategy != Strategy::Dig)
    position.strategy = Strategy::Survive;

  skill_.limits.seed = random_.next();
  search_ = move_search_for(position, skill_, weights_);
  scheduler_.reset();
  piece_seen_time_ = game.time();
  key_scheduled_ = false;
}

}  // namespace blocks
