#include "search/bot.hpp"

#include <algorithm>

#include "search/paths.hpp"

namespace blocks {
namespace {

// clang-format off
constexpr std::array<Skill, kBestBot> kLadder = {{
    {.effort = {.depth = 1, .width = 1, .noise = 2600}, .holds = false, .attacks = false,
     .ponder = 1500, .between_keys = 350},
    {.effort = {.depth = 1, .width = 1, .noise = 700}, .holds = false, .attacks = false,
     .ponder = 1100, .between_keys = 280},
    {.effort = {.depth = 2, .width = 4, .noise = 400}, .holds = false, .attacks = false,
     .ponder = 850, .between_keys = 220},
    {.effort = {.depth = 2, .width = 4, .noise = 300}, .ponder = 700, .between_keys = 170},
    {.effort = {.depth = 2, .width = 8, .noise = 150}, .ponder = 520, .between_keys = 130},
    {.effort = {.depth = 3, .width = 10, .noise = 80}, .ponder = 400, .between_keys = 100},
    {.effort = {.depth = 4, .width = 16, .noise = 40}, .ponder = 300, .between_keys = 78},
    {.effort = {.depth = 5, .width = 30}, .ponder = 220, .between_keys = 60},
    {.effort = {.depth = 6, .width = 50}, .ponder = 160, .between_keys = 46},
    {.effort = kFullEffort, .ponder = 110, .between_keys = 35},
}};
// clang-format on

// Even the slowest bot gets its keys in before a resting piece locks.
Ms patience(const Engine& engine) {
  const Rules& rules = engine.rules();
  const int period = engine.period() / kUnitsPerMs;
  const int rows = landed(rules, engine.board(), engine.piece()).y - engine.piece().y;
  const int lock = rules.lock_frames * kUnitsPerFrame / kUnitsPerMs;
  return std::max((rows * period + lock) / 3, 1);
}

}  // namespace

// Two equal bots with the same pieces would mirror each other for ever without a little noise.
Skill skill_for(const Setup& setup, int side) {
  Skill skill = kLadder[setup.entrants[side].level - 1];
  if (setup.mode->versus()) skill.effort.noise += 60;
  return skill;
}

Bot::Bot(const Match& match, int side, Skill skill, const Weights* weights)
    : side_(side),
      skill_(skill),
      weights_(weights),
      random_(match.setup().seed * 2 + side),
      due_(match.time() + match.countdown()) {}

std::optional<Action> Bot::act(const Match& match) {
  const Game& game = match.game(side_);
  const Engine& engine = game.engine();
  if (match.round_over() || game.over() || match.countdown() > 0) {
    due_ = match.next_frame();
    return std::nullopt;
  }
  if (const std::array piece = {match.round(), engine.pieces()}; piece != planned_for_) {
    planned_for_ = piece;
    plan(game, skill_.effort);
    due_ += std::min(skill_.ponder, patience(engine));
    return std::nullopt;
  }
  const Action key = next_key(game);
  Engine after = engine;
  after.apply(key);
  const bool sinking = gravity_ == Gravity::Instant && after.in_play() &&
                       step(after.rules(), after.board(), after.piece(), Action::SoftDrop);
  if (after.in_play() && !sinking) due_ += std::min(skill_.between_keys, patience(after));
  return key;
}

void Bot::plan(const Game& game, Effort effort) {
  Position position = position_of(game);
  position.can_hold = position.can_hold && skill_.holds;
  if (!skill_.attacks && position.aim == Aim::Attack) position.aim = Aim::Survive;
  gravity_ = position.gravity;
  held_ = false;
  effort.seed = random_.next();
  planner_.emplace(std::move(position), effort, std::vector<Move>(), weights_);
}

// The path is found afresh for each key, because gravity moves the piece in between.
Action Bot::next_key(const Game& game) {
  const Engine& engine = game.engine();
  const Move& move = planner_->finish().best();
  if (move.hold && !held_) {
    held_ = true;
    return Action::Hold;
  }
  // Where gravity is nearly 20G, it makes it exactly so. That it can plan for.
  const bool airborne =
      step(engine.rules(), engine.board(), engine.piece(), Action::SoftDrop).has_value();
  if (gravity_ == Gravity::Instant && airborne) return Action::Floor;
  const auto path =
      find_path(engine.rules(), engine.board(), engine.piece(), gravity_, move.placement);
  if (path) return path->front();
  plan(game, {std::min(skill_.effort.depth, kQuickEffort.depth), kQuickEffort.width});  // too late
  return next_key(game);
}

}  // namespace blocks
