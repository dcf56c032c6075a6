// This benchmark measures the coach's accuracy. A review should find no stacking mistake in a good
// game, and should rank a deliberate blunder as the worst mistake of its game.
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

constexpr int kGamesPerStyle = 96;

// The coach's thresholds were tuned on seeds below 1,000,000, so the default seed is above those.
// The environment variable SEED repeats an earlier run.
std::uint64_t first_seed() {
  const std::string given = environment("SEED");
  return given.empty() ? 1'000'000 + clock_now() % 1'000'000'000
                       : std::strtoull(given.c_str(), nullptr, 10);
}

struct BlunderCounts {
  int made = 0;
  int ranked_first = 0;
};

struct Accuracy {
  // Each seed gives one good game and one game with a blunder.
  int seeds = 0;
  int good_games_without_findings = 0;
  // A blunder is lasting if the next few pieces did not repair it.
  BlunderCounts lasting;
  BlunderCounts repaired;
  double slowest_review_ms = 0;

  void print(const char* name) const {
    std::printf("%-10s%6d of %3d%10d of %3d%10d of %3d%14.1f\n", name, good_games_without_findings,
                seeds, lasting.ranked_first, lasting.made, repaired.ranked_first, repaired.made,
                slowest_review_ms);
  }
};

bool has_stacking_finding(const Review& review) {
  return std::any_of(review.findings().begin(), review.findings().end(),
                     [](const Finding& finding) { return finding.kind == Finding::Kind::Stack; });
}

// Reviews the two games of one seed, and adds the outcome to both totals.
void judge_seed(PlayStyle style, std::uint64_t seed, Accuracy& for_style, Accuracy& overall) {
  const StyledGame good = play_in_style(style, seed, Blunder::None);
  const StyledGame bad = play_in_style(style, seed, Blunder::One);
  Review good_review(good.replay);
  Review bad_review(bad.replay);
  const double slower_micros =
      std::max(micros_for([&] { good_review.finish(); }), micros_for([&] { bad_review.finish(); }));
  const bool blunder_ranked_first =
      !bad_review.findings().empty() && bad_review.findings()[0].piece_number == bad.blunder_piece;
  for (Accuracy* accuracy : {&for_style, &overall}) {
    ++accuracy->seeds;
    accuracy->slowest_review_ms = std::max(accuracy->slowest_review_ms, slower_micros / 1000);
    if (!has_stacking_finding(good_review)) ++accuracy->good_games_without_findings;
    if (bad.blunder_piece == 0) continue;
    BlunderCounts& counts = bad.blunder_lasted ? accuracy->lasting : accuracy->repaired;
    ++counts.made;
    if (blunder_ranked_first) ++counts.ranked_first;
  }
}

// The game is played by a careless bot, so the review has many mistakes to find.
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
  const std::uint64_t start_seed = first_seed();
  std::printf("from SEED=%s\n%-10s%13s%17s%17s%14s\n", std::to_string(start_seed).c_str(), "",
              "good: silent", "lasting: first", "mended: first", "slowest, ms");
  constexpr std::array kStyleNames = {"quads", "T-spins", "digging", "openers"};
  Accuracy overall;
  for (std::size_t style = 0; style < kStyleNames.size(); ++style) {
    Accuracy for_style;
    for (std::uint64_t seed = start_seed; seed < start_seed + kGamesPerStyle; ++seed)
      judge_seed(static_cast<PlayStyle>(style), seed, for_style, overall);
    for_style.print(kStyleNames[style]);
  }
  overall.print("all");
  for (const int pieces : {1000, 10'000}) time_long_review(pieces);
}

}  // namespace blocks
