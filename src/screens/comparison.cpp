#include "screens/comparison.hpp"

#include "view/result_summary.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// Returns how much sooner than another game this game cleared its latest line.
std::optional<Ms> lead_over(const Splits& other, const Game& game) {
  if (game.progress() <= 0 || game.progress() > std::ssize(other.line_times)) return std::nullopt;
  return other.line_times[game.progress() - 1] - game.last_progress_time();
}

}  // namespace

BestComparison comparison_with_best(const Scores& scores, const LiveMatch& live,
                                    const Splits& best_splits) {
  const Setup& setup = live.match().setup();
  const Mode& mode = *setup.mode;
  if (mode.ranking == Ranking::None || mode.versus()) return {};
  if (live.replay().assisted || setup.start.is_custom()) return {.best = "unranked"};
  const Score* best = scores.best(category_of(setup), live.replay_name());
  if (best == nullptr) return {};
  BestComparison comparison{.best = "best " + ranked_result_text(*best)};
  if (mode.ranking != Ranking::Score) {
    comparison.ahead = lead_over(best_splits, live.match().game());
  } else if (!setup.seed_chosen && live.match().total().lines >= kMinLinesForFullResults) {
    comparison.best_score = best->score;
  }
  return comparison;
}

BestComparison comparison_with_race_opponent(const RaceOpponent& opponent, const Game& game) {
  const Stats& result = opponent.result;
  if (game.mode().ranking != Ranking::Time) return {.best = "to beat " + with_commas(result.score)};
  return {.best = opponent.finished ? "to beat " + short_clock_text(result.time, 2) : "",
          .ahead = lead_over(opponent.splits, game)};
}

}  // namespace blocks
