// The search's speed and the bot's strength, on seeds that it was not tuned on.
#include <cstdio>

#include "live/live_match.hpp"
#include "live/player.hpp"
#include "search/planner.hpp"
#include "tests/bench/bench.hpp"

namespace blocks {
namespace {

constexpr int kSeeds = 10;

struct Tally {
  Stats stats;
  int top_outs = 0;
  double micros = 0;
};

Tally play_seeds(Fields fields, int pieces) {
  Tally tally;
  fields.try_emplace("rules", "guideline");
  for (int seed = 1; seed <= kSeeds; ++seed) {
    fields["seed"] = std::to_string(seed);
    LiveMatch live(with_bots(make_setup(fields)));
    tally.micros += micros_for([&] { live.run_headless(pieces); });
    tally.stats += live.match().total();
    tally.top_outs += live.match().game().ending() == Ending::ToppedOut ? 1 : 0;
  }
  return tally;
}

void report(const char* name, const Tally& tally) {
  const double pieces = tally.stats.pieces;
  std::printf("%-18s%10.1f%10d%8d%14.3f%10.1f\n", name, pieces / kSeeds, tally.top_outs,
              tally.stats.finesse_faults, tally.stats.attack / pieces,
              tally.micros / pieces / 1000);
}

}  // namespace

// On the stacks of a real game of ultra, which have overhangs for spins.
void bench_search() {
  constexpr int kRepeats = 50;
  LiveMatch live(with_bots(make_setup({{"mode", "ultra"}})));
  std::vector<Position> positions;
  for (int piece = 1; piece <= 200; ++piece) {
    live.run_headless(piece);
    positions.push_back(position_of(live.match().game()));
  }
  std::vector<Placement> placements;
  std::vector<double> hints;
  double searching = 0;
  for (const Position& position : positions) {
    hints.push_back(micros_for([&] { Planner(position, kFullSearch).finish(); }) / 1000);
    searching += micros_for([&] {
      for (int i = 0; i < kRepeats * kShapes; ++i) {
        find_placements(*position.rules, position.stack.grid,
                        spawned(*position.rules, static_cast<Shape>(i % kShapes)), Gravity::Gradual,
                        placements);
      }
    });
  }
  std::printf("all placements of a piece: %.2f us\n", searching / (200 * kRepeats * kShapes));
  std::printf("a hint: %.1f ms (median), %.1f ms (slowest)\n", median(hints), quantile(hints, 1));
}

void bench_bot() {
  std::printf("%-18s%10s%10s%8s%14s%10s\n", "", "pieces", "top-outs", "faults", "attack/piece",
              "ms/piece");
  report("sprint", play_seeds({{"mode", "sprint"}}, 10'000));
  report("dig 100", play_seeds({{"mode", "dig"}, {"lines", "100"}}, 10'000));
  report("ultra", play_seeds({{"mode", "ultra"}}, 10'000));
  report("marathon", play_seeds({}, 2000));
  for (const char* rules : {"classic", "retro", "arcade"})
    report(rules, play_seeds({{"rules", rules}}, 2000));
}

// With the usual weights and the full effort, the planner chooses as release 1's did.
void bench_duel() {
  constexpr int kGames = 40;
  constexpr int kMaxPieces = 3000;
  std::array<int, 2> wins{};
  for (int seed = 1; seed <= kGames; ++seed) {
    LiveMatch live(make_setup({{"mode", "versus"},
                               {"rounds", "1"},
                               {"seed", std::to_string(seed)},
                               {"player", "10"},
                               {"opponent", "10"}}));
    Skill old = skill_for(live.match().setup(), 1);
    old.expert = false;
    old.limits.width = kFullSearch.width;
    live.set_player(1, std::make_unique<BotPlayer>(Bot(live.match(), 1, old)));
    live.run_headless(kMaxPieces);
    for (int side = 0; side < 2; ++side) wins[side] += live.match().wins(side);
    std::printf("after %3d games: %d won, %d lost\n", seed, wins[0], wins[1]);
  }
}

void bench_ladder() {
  constexpr int kGames = 30;
  for (int level = 1; level <= kMaxBotLevel; ++level) {
    const int other = level == 1 ? 2 : level - 1;
    int wins = 0;
    Stats stats;
    for (int seed = 1; seed <= kGames; ++seed) {
      LiveMatch live(make_setup({{"mode", "versus"},
                                 {"rounds", "1"},
                                 {"seed", std::to_string(seed)},
                                 {"player", std::to_string(level)},
                                 {"opponent", std::to_string(other)}}));
      live.run_headless(3000);
      wins += live.match().wins(0);
      stats += live.match().total();
    }
    std::printf(
        "level %2d beats level %d in %3d of %d, at %.2f pieces a second and %.0f attack a minute\n",
        level, other, wins, kGames, 1000.0 * stats.pieces / stats.time,
        60'000.0 * stats.attack / stats.time);
  }
}

}  // namespace blocks
