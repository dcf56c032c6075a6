#include "coach/review.hpp"

#include <algorithm>

#include "search/paths.hpp"

namespace blocks {
namespace {

constexpr int kNoticeable = 100;  // a smaller cost is a matter of taste
// Of mistakes so few pieces apart only the worst is kept, or a game's last scramble would be all.
constexpr int kSameTrouble = 3;

int value_of(const Position& position, const Move& move) {
  return Planner(position, kQuickEffort, move).finish().value();
}

}  // namespace

std::vector<Candidate> analyze(const Game& game) {
  if (game.over()) return {};
  const Engine& engine = game.engine();
  const Position position = position_of(game);
  std::vector<Placement> placements;
  find_placements(engine.rules(), position.stack.grid, engine.piece(), engine.gravity(),
                  placements);
  std::vector<Candidate> candidates;
  for (const Placement& placement : placements) {
    const Move move{false, placement};
    candidates.push_back(
        {placement, keys_for(engine, move).value_or(Keys{}), value_of(position, move)});
  }
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.value > b.value; });
  return candidates;
}

std::optional<Keys> keys_for(const Engine& engine, const Move& move, ActionSet lacking) {
  Engine ready = engine;
  if (move.hold) ready.apply(Action::Hold);
  if (!ready.in_play()) return std::nullopt;
  auto keys = find_path(ready.rules(), ready.board(), ready.piece(), ready.gravity(),
                        move.placement, lacking);
  if (keys && move.hold) keys->insert(keys->begin(), Action::Hold);
  return keys;
}

void Review::think() {
  const Match& match = playback_.match();
  const int piece = match.total().pieces;
  const int round = match.round();
  const bool in_play = !match.round_over();
  const Position position = position_of(match.game());
  const Engine engine = match.game().engine();
  const std::optional<Locked> locked = playback_.play_to_lock();
  if (!in_play || match.round() != round || !locked) return;

  const Locked& lock = *locked;
  const bool held = match.game().engine().held() != engine.held();
  const Move played{held, {lock.piece, lock.placed.clear.spin}};
  const Move better = Planner(position, kQuickEffort).finish().best();
  const Rules& rules = engine.rules();
  if (cells(rules, better.placement.piece) == cells(rules, lock.piece)) return;
  const int cost = value_of(position, better) - value_of(position, played);
  const auto near = [&](const Mistake& other) { return piece - other.piece <= kSameTrouble; };
  const auto worse = [&](const Mistake& other) { return near(other) && other.cost >= cost; };
  if (cost < kNoticeable || std::any_of(mistakes_.begin(), mistakes_.end(), worse)) return;
  std::erase_if(mistakes_, near);

  const auto place = std::find_if(mistakes_.begin(), mistakes_.end(),
                                  [&](const Mistake& other) { return other.cost < cost; });
  mistakes_.insert(place, {piece, cost, engine, played, better});
  if (mistakes_.size() > kKept) mistakes_.pop_back();
}

}  // namespace blocks
