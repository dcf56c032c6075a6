#include "search/bot.hpp"

#include <algorithm>
#include <utility>

#include "search/sparring.hpp"

namespace blocks {

void MoveSearch::look_for_perfect_clear(const Position& position, int max_slices) {
  if (position.gravity == Gravity::Instant || stack_height(position) > Solver::kMaxRows) return;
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

// The bot reacts to a piece during the entry delay, and never lets it fall far while it waits.
int reaction_frames(const Game& game, const Skill& skill, const TapTiming& timing) {
  constexpr int kMinEntryDelay = 10;
  constexpr int kMaxRowsFallen = 2;
  return std::clamp(game.last_frame_at(skill.reaction_time) - kMinEntryDelay, 0,
                    kMaxRowsFallen * timing.frames_per_row);
}

}  // namespace

Skill skill_at(int level) {
  // These run from 4 to 12 taps a second.
  constexpr std::array<int, kMaxBotLevel> kTapIntervals = {15, 12, 10, 9, 8, 7, 6, 6, 5, 5};
  Skill skill = kSkillByLevel[level - 1];
  skill.tap_interval = kTapIntervals[level - 1];
  return skill;
}

Skill skill_for(const Setup& setup, int side) {
  // Without noise, two equal bots with the same pieces would mirror each other for ever.
  constexpr int kVersusNoise = 60;
  const PlayerSetup& player = setup.players[side];
  if (player.kind == PlayerSetup::Kind::SparringBot)
    return {.limits = kQuickSearch, .sparring = player.strength};
  Skill skill = skill_at(player.level);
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
      random_(match.setup().seed * std::max(match.sides(), 2) + side),
      due_(match.time() + match.countdown()) {}

std::vector<Input> Bot::act(const Match& match) {
  const Game& game = match.game(side_);
  const NesConsole* nes = game.nes();
  // A button that goes down at time 0 counts as held through the countdown, and not as a tap.
  const bool cannot_tap_yet = nes != nullptr && game.time() == 0;
  if (match.round_over() || game.over() || match.countdown() > 0 || cannot_tap_yet) {
    due_ = match.next_frame_time();
    return {};
  }
  const std::pair piece = {match.round(), game.engine().pieces()};
  const bool is_new_piece = piece != current_piece_ && game.engine().in_play();
  if (is_new_piece) current_piece_ = piece;
  if (is_new_piece && skill_.sparring)
    skill_ = sparring_skill(*skill_.sparring, match.total(side_), random_);

  std::vector<Input> inputs;
  const auto add_input = [&](Action action, Stroke stroke) {
    inputs.push_back({match.time(), static_cast<std::uint8_t>(side_), action, stroke});
  };
  if (nes == nullptr) {
    if (const auto key = next_key(game, is_new_piece)) add_input(*key, Stroke::Press);
    return inputs;
  }
  ActionSet buttons = next_buttons(game, is_new_piece);
  // With buttons, a bot can slow down only by letting the piece fall.
  if (skill_.sparring && is_ahead_of_pace(*skill_.sparring, match.total(side_)))
    buttons.set(Action::SoftDrop, false);
  for (const Action button : kButtons) {
    if (buttons.has(button) != nes->pad().is_held(button))
      add_input(button, buttons.has(button) ? Stroke::ButtonDown : Stroke::ButtonUp);
  }
  due_ = match.next_frame_time();
  return inputs;
}

// With one preview the search is short, so it is finished as soon as the piece spawns.
ActionSet Bot::next_buttons(const Game& game, bool is_new_piece) {
  if (is_new_piece) {
    const Position position = position_for(game);
    start_search(position);
    plan_ = search_->finish().best();
    const auto taps = find_taps(*position.rules, position.stack.grid, position.piece,
                                *position.tapping, plan_->placement);
    taps_.emplace(taps.value_or(std::vector<Tap>{}), *position.tapping);
  }
  return game.engine().in_play() ? taps_->next_buttons(game.engine().piece()) : ActionSet{};
}

std::optional<Action> Bot::next_key(const Game& game, bool is_new_piece) {
  if (is_new_piece) {
    start_search(position_for(game));
    piece_seen_time_ = game.time();
    key_scheduled_ = false;
    due_ += time_until_fall(game, skill_.reaction_time);
    return std::nullopt;
  }
  if (!plan_) schedule_plan(game);
  if (key_scheduled_) {
    key_scheduled_ = false;
    return scheduler_->pop_key();
  }
  key_scheduled_ = true;
  due_ += scheduler_->time_until_next_key(game);
  return std::nullopt;
}

void Bot::schedule_plan(const Game& game) {
  plan_ = search_->finish().best();
  Keys keys = keys_for(game.engine(), *plan_).value_or(Keys{Action::HardDrop});
  if (skill_.misdrops) {
    // The plan becomes the misdrop, or else the scheduler would hurry to save the move.
    keys = with_slip(keys, random_);
    Engine engine = game.engine();
    Outcome outcome;
    for (const Action key : keys) outcome = engine.apply(key);
    plan_->placement = {outcome.piece, outcome.placed.clear.spin};
  }
  scheduler_.emplace(*plan_, keys, piece_seen_time_ + skill_.reaction_time, skill_.key_interval);
}

Position Bot::position_for(const Game& game) const {
  Position position = position_of(game);
  if (skill_.assumed_rules != nullptr) position.rules = skill_.assumed_rules;
  // Unlike a person, the bot can steer a piece at any gravity below 20G.
  position.gravity = game.engine().gravity();
  position.can_hold = position.can_hold && skill_.uses_hold;
  if (position.tapping) {
    position.tapping->tap_interval = skill_.tap_interval;
    position.tapping->reaction = reaction_frames(game, skill_, *position.tapping);
    position.strategy = strategy_for(position, game.mode(), kMinFreeRowsToAttack);
  } else if (skill_.expert) {
    // The expert goes on attacking however high its stack is.
    position.strategy = strategy_for(position, game.mode(), /*min_free_rows=*/-kRows);
  }

  // A weaker bot attacks during the first part of each cycle of pieces, and then plays to survive.
  constexpr int kCyclePieces = 20;
  const int cycle_percent = game.engine().pieces() % kCyclePieces * 100 / kCyclePieces;
  if (cycle_percent >= skill_.attack_percent && position.strategy != Strategy::Dig)
    position.strategy = Strategy::Survive;
  return position;
}

void Bot::start_search(const Position& position) {
  skill_.limits.seed = random_.next();
  search_ = move_search_for(position, skill_, weights_);
  plan_.reset();
}

}  // namespace blocks
