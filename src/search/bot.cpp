#include "search/bot.hpp"

#include <algorithm>

#include "search/paths.hpp"

namespace blocks {
namespace {

// clang-format off
//   {depth, width, noise}, holds, attacks, ponder, between keys
constexpr std::array<Skill, kBestBot> kLadder = {{
    {{1,   1, 2600}, false, false, 1500, 350},
    {{1,   1,  700}, false, false, 1100, 280},
    {{2,   4,  400}, false, false,  850, 220},
    {{2,   4,  300}, true,  true,   700, 170},
    {{2,   8,  150}, true,  true,   520, 130},
    {{3,  10,   80}, true,  true,   400, 100},
    {{4,  16,   40}, true,  true,   300,  78},
    {{5,  30,    0}, true,  true,   220,  60},
    {{6,  50,    0}, true,  true,   160,  46},
    {kFullEffort,    true,  true,   110,  35},
}};
// clang-format on

// Even the slowest bot gets its keys in before a resting piece locks.
Ms patience(const Engine& engine) {
  const Rules& rules = engine.rules();
  const int period = fall_period(rules, engine.level()) / kUnitsPerMs;
  const int rows = landed(rules, engine.board(), engine.piece()).y - engine.piece().y;
  const int lock = rules.lock_frames * kUnitsPerFrame / kUnitsPerMs;
  return std::max((rows * period + lock) / 3, 1);
}

}  // namespace

// Two equal bots with the same pieces would mirror each other for ever without a little noise.
Skill skill_for(const Setup& setup, int side) {
  Skill skill = kLadder[setup.players[side] - 1];
  if (setup.sides() == 2) skill.effort.noise += 60;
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
  if (match.round_over() || match.countdown() > 0) {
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
  Position position(game);
  position.can_hold = position.can_hold && skill_.holds;
  if (!skill_.attacks && position.aim == Aim::Attack) position.aim = Aim::Survive;
  gravity_ = position.gravity;
  held_ = false;
  effort.seed = random_.next();
  planner_.emplace(std::move(position), effort, std::nullopt, weights_);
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
