#include "game/targeting.hpp"

namespace blocks {
namespace {

// Returns the height that the stack will have once its waiting garbage has risen.
int danger_of(const Game& game) { return game.stack_height() + game.incoming().rows(); }

// Returns the opponents that are still playing, starting with the first one after `previous`.
std::vector<int> opponents_after(const Match& match, int side, int previous) {
  std::vector<int> opponents;
  for (int steps = 1; steps <= match.sides(); ++steps) {
    const int other = match.setup().side_after(previous, steps);
    if (other != side && !match.game(other).over()) opponents.push_back(other);
  }
  return opponents;
}

}  // namespace

std::string_view name_of(Targeting targeting) {
  constexpr std::array<std::string_view, kTargetings> kNames = {"spread", "hit back", "finish off"};
  return kNames[static_cast<int>(targeting)];
}

Targeting next_targeting(Targeting targeting) {
  return static_cast<Targeting>((static_cast<int>(targeting) + 1) % kTargetings);
}

int choose_target(const Match& match, int side) {
  const std::vector<int> opponents =
      opponents_after(match, side, match.last_target(side).value_or(side));
  if (opponents.empty()) return match.target(side);
  const std::optional<int> attacker = match.last_attacker(side);
  if (match.targeting(side) == Targeting::HitBack && attacker && !match.game(*attacker).over())
    return *attacker;
  if (match.targeting(side) != Targeting::FinishOff) return opponents.front();

  // A tie keeps the present target, so that the mark on the screen does not flicker.
  int target = match.game(match.target(side)).over() ? opponents.front() : match.target(side);
  for (const int opponent : opponents) {
    if (danger_of(match.game(opponent)) > danger_of(match.game(target))) target = opponent;
  }
  return target;
}

}  // namespace blocks
