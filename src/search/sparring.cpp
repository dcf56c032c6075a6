#include "search/sparring.hpp"

#include <algorithm>

namespace blocks {
namespace {

// This is roughly each level's attack a piece in the ladder, less a little for the misdrops.
constexpr std::array<double, kMaxBotLevel> kAttackAPieceByLevel = {0.03, 0.13, 0.23, 0.34, 0.46,
                                                                   0.56, 0.65, 0.73, 0.79, 0.85};
// Each level misdrops this many pieces in a thousand.
constexpr std::array<int, kMaxBotLevel> kMisdropsByLevel = {60, 40, 30, 25, 20, 15, 10, 6, 3, 1};

double random_fraction(Random& random) {
  constexpr int kSteps = 1000;
  return static_cast<double>(random.below(kSteps)) / kSteps;
}

// Returns a level such as 3.4, which makes this much attack a piece.
double level_for(double attack_a_piece) {
  for (int level = 1; level < kMaxBotLevel; ++level) {
    const double low = kAttackAPieceByLevel[level - 1];
    const double high = kAttackAPieceByLevel[level];
    if (attack_a_piece < high) return level + (attack_a_piece - low) / (high - low);
  }
  return kMaxBotLevel;
}

// No level attacks less than level 1, so a bot that is weaker still misdrops more.
double misdrop_chance(int level, double attack_a_piece) {
  constexpr double kChanceAddedAtNoAttack = 0.3;
  const double shortfall = std::max(1 - attack_a_piece / kAttackAPieceByLevel.front(), 0.0);
  return kMisdropsByLevel[level - 1] / 1000.0 + kChanceAddedAtNoAttack * shortfall;
}

// Returns how much sooner the bot placed its pieces than its pace asks for, in milliseconds.
double time_ahead(Strength strength, const Stats& so_far) {
  return 1000 * so_far.pieces / strength.pieces_a_second() - so_far.time;
}

// Most pieces take a little less than the mean time, and now and then the bot hesitates over one.
double time_for_piece(Strength strength, const Stats& so_far, Random& random) {
  constexpr int kPiecesPerHesitation = 12;
  // These times are multiples of the mean.
  constexpr double kQuickest = 0.65;
  constexpr double kSpread = 0.4;
  constexpr double kShortestHesitation = 1;
  constexpr double kHesitationSpread = 1.6;
  constexpr double kQuickestWhenBehind = 0.4;
  constexpr int kPiecesToCatchUp = 16;
  const double mean = 1000 / strength.pieces_a_second();
  double multiple = kQuickest + kSpread * random_fraction(random);
  if (random.below(kPiecesPerHesitation) == 0)
    multiple += kShortestHesitation + kHesitationSpread * random_fraction(random);
  return std::max(mean * multiple + time_ahead(strength, so_far) / kPiecesToCatchUp,
                  mean * kQuickestWhenBehind);
}

}  // namespace

Skill sparring_skill(Strength strength, const Stats& so_far, Random& random) {
  // The bot plays one level better for each few rows of attack that it is behind. When it is ahead
  // it stops attacking, since playing much worse would top it out.
  constexpr double kRowsPerLevel = 4;
  constexpr double kMaxLevelsUp = 2;
  constexpr double kMaxLevelsDown = 0.5;
  constexpr double kMaxRowsAhead = 3;
  const double rows_behind = strength.attack_a_piece() * so_far.pieces - so_far.attack;
  const double exact_level = level_for(strength.attack_a_piece()) +
                             std::clamp(rows_behind / kRowsPerLevel, -kMaxLevelsDown, kMaxLevelsUp);
  const int level =
      std::clamp(static_cast<int>(exact_level + random_fraction(random)), 1, kMaxBotLevel);
  Skill skill = skill_at(level);
  skill.sparring = strength;
  if (-rows_behind > kMaxRowsAhead) skill.attack_percent = 0;
  skill.misdrops = random_fraction(random) < misdrop_chance(level, strength.attack_a_piece());

  // A typical piece needs between three and four keys, so these shares add up to its whole time.
  constexpr double kReactionShare = 0.62;
  constexpr double kKeyShare = 0.16;
  const double time = time_for_piece(strength, so_far, random);
  skill.reaction_time = static_cast<Ms>(time * kReactionShare);
  skill.key_interval = static_cast<Ms>(time * kKeyShare);
  return skill;
}

bool is_ahead_of_pace(Strength strength, const Stats& so_far) {
  return time_ahead(strength, so_far) > 0;
}

Keys with_slip(Keys keys, Random& random) {
  const auto is_tap = [](Action key) {
    return key == Action::Left || key == Action::Right || is_rotation(key);
  };
  const auto drop = keys.end() - 1;
  if (keys.size() > 1 && is_tap(*(drop - 1)) && random.below(2) == 0) {
    keys.erase(drop - 1);
  } else {
    keys.insert(drop, random.below(2) == 0 ? Action::Left : Action::Right);
  }
  return keys;
}

}  // namespace blocks
