#include "game/setup.hpp"

namespace blocks {
namespace {

// clang-format off
//   name, rules, lines, time limit, level fixed, garbage, ranking, timed, undo
constexpr std::array<Mode, 7> kModes = {{
    {"marathon", "modern",    0,  0,       false, Garbage::None,     Ranking::Score, false, false,
     "Play on while the pieces fall ever faster"},
    {"sprint",   "guideline", 40, 0,       true,  Garbage::None,     Ranking::Time,  true,  false,
     "Clear 40 lines against the clock"},
    {"ultra",    "guideline", {}, 120'000, true,  Garbage::None,     Ranking::Score, true,  false,
     "Score all you can in two minutes"},
    {"dig",      "guideline", 18, 0,       false, Garbage::Dig,      Ranking::Time,  true,  false,
     "Dig through 18 rows of garbage"},
    {"rise",     "modern",    {}, 0,       false, Garbage::Rise,     Ranking::Score, false, false,
     "Keep clearing, or the floor rises"},
    {"zen",      "modern",    {}, 0,       true,  Garbage::None,     Ranking::None,  false, true,
     "No levels, no rank, and undo"},
    {"versus",   "guideline", {}, 0,       true,  Garbage::Opponent, Ranking::Wins,  true,  false,
     "Outlast a bot, or a friend on the same keys"},
}};
// clang-format on

}  // namespace

std::span<const Mode> modes() { return kModes; }

int highest_start_level(const Rules& rules) {
  return rules.levelling == Levelling::None ? rules.first_level : kHighestStartLevel;
}

}  // namespace blocks
