// These benchmarks measure the sparring bot: whether it plays at the strength that it is given, and
// whether it settles at an even score against a player. Fixed levels stand in for that player.
#include <cstdio>

#include "live/live_match.hpp"
#include "profile/sparring_record.hpp"
#include "tests/bench/bench.hpp"

namespace blocks {
namespace {

// Returns the state at the end of an ordinary match, which the first to two rounds wins.
Match play_sparring_match(const char* rules, int level, Strength strength, int seed) {
  constexpr int kMaxPiecesPerMatch = 10'000;
  LiveMatch live(make_setup({{"mode", "versus"},
                             {"rules", rules},
                             {"seed", std::to_string(seed)},
                             {"player", std::to_string(level)},
                             {"opponent", "match"},
                             {"opponent-strength", strength.format()}}));
  live.run_headless(kMaxPiecesPerMatch);
  return live.match();
}

void print_rates(double pieces_a_second, double attack_a_minute) {
  std::printf("%8.2f%7.1f", pieces_a_second, attack_a_minute);
}

void print_rates(const Stats& stats) {
  print_rates(1000.0 * stats.pieces / stats.time, 60'000.0 * stats.attack / stats.time);
}

}  // namespace

// The bot has a typical person's pace for each attack, and plays the level with the nearest attack.
void bench_strength() {
  constexpr int kMinPieces = 5000;
  constexpr std::array<std::pair<const char*, int>, 5> kStrengthsAndLevels = {
      {{"0.54 5", 2}, {"0.81 11", 3}, {"1.14 22", 4}, {"1.57 42", 5}, {"1.88 60", 6}}};
  std::printf("%-10s%15s%15s\n", "", "asked PPS, APM", "played");
  for (const char* rules : {"guideline", "league"}) {
    for (const auto& [text, level] : kStrengthsAndLevels) {
      const Strength strength = Strength::parse(text);
      Stats stats;
      for (int seed = 1; stats.pieces < kMinPieces; ++seed)
        stats += play_sparring_match(rules, level, strength, seed).total(1);
      std::printf("%-10s", rules);
      print_rates(strength.pieces_a_second(), strength.attack_a_minute());
      print_rates(stats);
      std::printf("\n");
    }
  }
}

// Each stand-in starts with no history, and plays on as a player would.
void bench_sparring() {
  constexpr int kMatchesToSettle = 10;
  constexpr int kMatchesCounted = 60;
  constexpr int kStrongestStandIn = 6;
  const Rules& rules = row_named(all_rule_sets(), "guideline");
  std::printf("level  won of first %d  won of next %d  level's PPS, APM   bot's PPS, APM\n",
              kMatchesToSettle, kMatchesCounted);
  for (int level = 1; level <= kStrongestStandIn; ++level) {
    std::vector<GameRecord> history;
    SparringRecord record;
    int early_wins = 0;
    std::array<Stats, 2> stats;
    for (int number = 1; number <= kMatchesToSettle + kMatchesCounted; ++number) {
      const Strength strength = record.opponent_for(recent_strength(history, rules).strength);
      const Match match = play_sparring_match("guideline", level, strength, 100 * level + number);
      const bool won = match.leader() == 0;
      history.push_back({.score = score_of(match),
                         .match = MatchRecord{.won = won, .attack = match.total().attack}});
      record.add_match(won, std::to_string(number));
      if (number <= kMatchesToSettle) {
        early_wins = record.results().won;
      } else {
        for (int side = 0; side < 2; ++side) stats[side] += match.total(side);
      }
    }
    const int wins = record.results().won - early_wins;
    std::printf("%5d%17d%10d (%2.0f%%)   ", level, early_wins, wins,
                100.0 * wins / kMatchesCounted);
    print_rates(stats[0]);
    std::printf("  ");
    print_rates(stats[1]);
    std::printf("\n");
  }
}

}  // namespace blocks
