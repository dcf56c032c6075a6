// Whether the coach is right: silent on good play, and quick to a planted blunder.
#include <cstdio>
#include <cstdlib>

#include "base/files.hpp"
#include "coach/review.hpp"
#include "live/live_match.hpp"
#include "live/player.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/styles.hpp"

namespace blocks {
namespace {

constexpr int kGamesOfAStyle = 96;

// Its thresholds were set on seeds below 1,000,000.
std::uint64_t first_seed() {
  const std::string given = environment("SEED");
  return given.empty() ? 1'000'000 + clock_now() % 1'000'000'000
                       : std::strtoull(given.c_str(), nullptr, 10);
}

struct Verdicts {
  int games = 0;
  int silent = 0;
  std::array<int, 2> planted{};  // blunders that were mended at once, and those that lasted
  std::array<int, 2> found{};
  double slowest = 0;

  void print(const char* name) const {
    std::printf("%-10s%6d of %3d%10d of %3d%10d of %3d%14.1f\n", name, silent, games, found[1],
                planted[1], found[0], planted[0], slowest);
  }
};

void judge_seed(PlayStyle style, std::uint64_t seed, Verdicts& own, Verdicts& all) {
  const StyledGame good = play_in_style(style, seed, Blunder::None);
  const StyledGame bad = play_in_style(style, seed, Blunder::One);
  Review first(good.replay);
  Review second(bad.replay);
  const double time =
      std::max(micros_for([&] { first.finish(); }), micros_for([&] { second.finish(); }));
  const auto is_stack = [](const Finding& finding) { return finding.kind == Finding::Kind::Stack; };
  for (Verdicts* tally : {&own, &all}) {
    ++tally->games;
    tally->slowest = std::max(tally->slowest, time / 1000);
    if (std::none_of(first.findings().begin(), first.findings().end(), is_stack)) ++tally->silent;
    if (bad.blunder_piece == 0) continue;
    ++tally->planted[bad.blunder_lasted ? 1 : 0];
    if (!second.findings().empty() && second.findings()[0].piece_number == bad.blunder_piece)
      ++tally->found[bad.blunder_lasted ? 1 : 0];
  }
}

// A careless player's, which has much to find.
void time_long_review(int pieces) {
  LiveMatch live(make_setup({{"mode", "zen"}}));
  live.set_player(
      0,
      std::make_unique<BotPlayer>(Bot(
          live.match(), 0,
          {.limits = {2, 4, 700}, .attack_percent = 0, .reaction_time = 200, .key_interval = 70})));
  live.run_headless(pieces);
  std::printf("a review of %d pieces: %.0f ms\n", live.match().total().pieces,
              micros_for([&] { Review(live.replay()).finish(); }) / 1000);
}

}  // namespace

void bench_coach() {
  const std::uint64_t first = first_seed();
  std::printf("from SEED=%s\n%-10s%13s%17s%17s%14s\n", std::to_string(first).c_str(), "",
              "good: silent", "lasting: first", "mended: first", "slowest, ms");
  constexpr std::array kNames = {"quads", "T-spins", "digging", "openers"};
  Verdicts all;
  for (std::size_t style = 0; style < kNames.size(); ++style) {
    Verdicts own;
    for (std::uint64_t seed = first; seed < first + kGamesOfAStyle; ++seed)
      judge_seed(static_cast<PlayStyle>(style), seed, own, all);
    own.print(kNames[style]);
  }
  all.print("all");
  for (const int pieces : {1000, 10'000}) time_long_review(pieces);
}

}  // namespace blocks
