// These benchmarks measure the search's speed and the bot's strength. They use seeds that the bot
// was not tuned on.
#include <cstdio>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "coach/story.hpp"
#include "live/live_match.hpp"
#include "live/player.hpp"
#include "search/planner.hpp"
#include "tests/bench/bench.hpp"

namespace blocks {
namespace {

constexpr int kSeedCount = 10;
// Strong bots rarely top out, so a round of versus is stopped after this many pieces.
constexpr int kMaxPiecesPerRound = 3000;

struct BotTotals {
  Stats stats;
  int top_outs = 0;
  double micros = 0;
};

// Lets the bot play one game on each seed, and adds up the results.
BotTotals play_seeds(Fields fields, int max_pieces) {
  BotTotals totals;
  fields.try_emplace("rules", "guideline");
  for (int seed = 1; seed <= kSeedCount; ++seed) {
    fields["seed"] = std::to_string(seed);
    LiveMatch live(with_bots(make_setup(fields)));
    totals.micros += micros_for([&] { live.run_headless(max_pieces); });
    totals.stats += live.match().total();
    if (live.match().game().ending() == Ending::ToppedOut) ++totals.top_outs;
  }
  return totals;
}

void print_totals(const char* name, const BotTotals& totals) {
  const double pieces = totals.stats.pieces;
  std::printf("%-18s%10.1f%10d%8d%14.3f%10.1f\n", name, pieces / kSeedCount, totals.top_outs,
              totals.stats.finesse_faults, totals.stats.attack / pieces,
              totals.micros / pieces / 1000);
}

}  // namespace

// The positions come from a real game of ultra, so their stacks have overhangs for spins.
void bench_search() {
  constexpr int kPositions = 200;
  constexpr int kRepeats = 50;
  LiveMatch live(with_bots(make_setup({{"mode", "ultra"}})));
  std::vector<Position> positions;
  for (int piece = 1; piece <= kPositions; ++piece) {
    live.run_headless(piece);
    positions.push_back(position_of(live.match().game()));
  }
  std::vector<Placement> placements;
  std::vector<double> hint_ms;
  double placement_micros = 0;
  for (const Position& position : positions) {
    hint_ms.push_back(micros_for([&] { Planner(position, kFullSearch).finish(); }) / 1000);
    placement_micros += micros_for([&] {
      for (int i = 0; i < kRepeats * kShapes; ++i) {
        find_placements(*position.rules, position.stack.grid,
                        spawned(*position.rules, static_cast<Shape>(i % kShapes)), Gravity::Gradual,
                        placements);
      }
    });
  }
  std::printf("all placements of a piece: %.2f us\n",
              placement_micros / (kPositions * kRepeats * kShapes));
  std::printf("a hint: %.1f ms (median), %.1f ms (slowest)\n", median(hint_ms),
              quantile(hint_ms, 1));
}

void bench_bot() {
  std::printf("%-18s%10s%10s%8s%14s%10s\n", "", "pieces", "top-outs", "faults", "attack/piece",
              "ms/piece");
  print_totals("sprint", play_seeds({{"mode", "sprint"}}, 10'000));
  print_totals("dig 100", play_seeds({{"mode", "dig"}, {"lines", "100"}}, 10'000));
  print_totals("ultra", play_seeds({{"mode", "ultra"}}, 10'000));
  print_totals("marathon", play_seeds({}, 2000));
  for (const char* rules : {"classic", "retro", "arcade"})
    print_totals(rules, play_seeds({{"rules", rules}}, 2000));
}

// Level 10's attack a piece, and what it is made of, alone and against another level 10.
void bench_attack() {
  constexpr int kPiecesPerGame = 600;
  for (Fields fields : {Fields{{"mode", "ultra"}},
                        Fields{{"mode", "versus"}, {"rounds", "1"}, {"opponent", "10"}}}) {
    RoundFigures total;
    for (int seed = 1; seed <= kSeedCount; ++seed) {
      fields["seed"] = std::to_string(seed);
      LiveMatch live(with_bots(make_setup(fields)));
      const Setup& setup = live.match().setup();
      live.run_headless(setup.mode->versus() ? kPiecesPerGame : kMaxPiecesPerRound);
      const Replay replay = live.replay_with_result();
      Story story(replay);
      story.finish();
      for (int side = 0; side < setup.sides(); ++side) total += story.total(side);
    }
    const Stats& stats = total.stats;
    std::printf("%s: %.3f attack a piece over %d pieces, with %d perfect clears\n",
                fields["mode"].c_str(), 1.0 * stats.attack / stats.pieces, stats.pieces,
                stats.perfect_clears);
    for (int source = 0; source < kAttackSources; ++source) {
      std::printf("  %-16s%3.0f%%\n",
                  std::string(name_of(static_cast<AttackSource>(source))).c_str(),
                  100.0 * total.attack_from[source] / stats.attack);
    }
  }
}

// Level 10 plays against a baseline: the same bot at the same pace, but with the default weights
// and the default search width.
void bench_duel() {
  constexpr int kGames = 40;
  std::array<int, 2> wins{};
  for (int seed = 1; seed <= kGames; ++seed) {
    LiveMatch live(make_setup({{"mode", "versus"},
                               {"rounds", "1"},
                               {"seed", std::to_string(seed)},
                               {"player", "10"},
                               {"opponent", "10"}}));
    Skill baseline = skill_for(live.match().setup(), 1);
    baseline.expert = false;
    baseline.limits.width = kFullSearch.width;
    live.set_player(1, std::make_unique<BotPlayer>(Bot(live.match(), 1, baseline)));
    live.run_headless(kMaxPiecesPerRound);
    for (int side = 0; side < 2; ++side) wins[side] += live.match().wins(side);
    std::printf("after %3d games: %d won, %d lost\n", seed, wins[0], wins[1]);
  }
}

// Under league, a bot plays against the same level planning for guideline's attack table. That
// opponent has the same kicks and spins. The two change sides from one round to the next.
void bench_league() {
  constexpr int kRounds = 400;
  for (const int level : {5, 6}) {
    Tally tally;
    std::array<Stats, 2> stats;
    for (int seed = 1; seed <= kRounds; ++seed) {
      LiveMatch live(make_setup({{"mode", "versus"},
                                 {"rules", "league"},
                                 {"rounds", "1"},
                                 {"seed", std::to_string(seed)},
                                 {"player", std::to_string(level)},
                                 {"opponent", std::to_string(level)}}));
      const Match& match = live.match();
      Rules guideline_table = *match.setup().rules;
      guideline_table.game = row_named(all_rule_sets(), "guideline").game;
      const int side = seed % 2;
      const int other = 1 - side;
      Skill baseline = skill_for(match.setup(), other);
      baseline.assumed_rules = &guideline_table;
      live.set_player(other, std::make_unique<BotPlayer>(Bot(match, other, baseline)));
      live.run_headless(kMaxPiecesPerRound);
      tally.won += match.wins(side);
      tally.lost += match.wins(other);
      stats[0] += match.total(side);
      stats[1] += match.total(other);
    }
    tally.drawn = kRounds - tally.won - tally.lost;
    const Tally::WinRate rate = tally.win_rate();
    std::printf("level %d: %d won, %d lost, %d drawn; %.1f%% (%.1f%% to %.1f%%); ", level,
                tally.won, tally.lost, tally.drawn, rate.observed / 10.0, rate.low / 10.0,
                rate.high / 10.0);
    std::printf("attack a piece %.3f against %.3f\n", 1.0 * stats[0].attack / stats[0].pieces,
                1.0 * stats[1].attack / stats[1].pieces);
  }
}

// The bot plays nes until it tops out, which at the latest is soon after level 29.
void bench_nes() {
  std::printf("%-6s%8s%8s%10s%8s\n", "bot", "level", "lines", "score", "quads");
  for (const char* player : {"1", "5", "8", "10"}) {
    for (const char* level : {"9", "18", "19"}) {
      const Stats stats =
          play_seeds({{"rules", "nes"}, {"player", player}, {"level", level}}, 2000).stats;
      std::printf("%-6s%8s%8.0f%10.0f%7.0f%%\n", player, level, 1.0 * stats.lines / kSeedCount,
                  static_cast<double>(stats.score) / kSeedCount,
                  400.0 * stats.clears[4] / std::max(stats.lines, 1));
    }
  }
}

// Each level plays against the level below it, and level 1 plays against level 2.
void bench_ladder() {
  constexpr int kGames = 30;
  for (int level = 1; level <= kMaxBotLevel; ++level) {
    const int opponent_level = level == 1 ? 2 : level - 1;
    int wins = 0;
    Stats stats;
    for (int seed = 1; seed <= kGames; ++seed) {
      LiveMatch live(make_setup({{"mode", "versus"},
                                 {"rounds", "1"},
                                 {"seed", std::to_string(seed)},
                                 {"player", std::to_string(level)},
                                 {"opponent", std::to_string(opponent_level)}}));
      live.run_headless(kMaxPiecesPerRound);
      wins += live.match().wins(0);
      stats += live.match().total();
    }
    std::printf(
        "level %2d beats level %d in %3d of %d, at %.2f pieces a second and %.0f attack a minute\n",
        level, opponent_level, wins, kGames, 1000.0 * stats.pieces / stats.time,
        60'000.0 * stats.attack / stats.time);
  }
}

}  // namespace blocks
