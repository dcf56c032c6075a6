#include "profile/stats.hpp"

#include <algorithm>
#include <numeric>

namespace blocks {
namespace {

void add_ranked_result(CategoryStats& stats, const Score& score) {
  const bool ranked_by_time = stats.category.mode->ranking == Ranking::Time;
  stats.results.push_back(ranked_by_time ? score.time : score.score);
  const bool new_best =
      stats.personal_bests.empty() || ranks_above(score, stats.personal_bests.back());
  if (new_best && score.can_be_personal_best()) stats.personal_bests.push_back(score);
}

void add_game(CategoryStats& stats, const GameRecord& game) {
  stats.totals.add(game);
  const std::string monday = monday_of(game.score.date);
  if (stats.weeks.empty() || stats.weeks.back().monday != monday) stats.weeks.push_back({monday});
  stats.weeks.back().totals.add(game);
  switch (game.result) {
    case GameRecord::Result::Ranked: add_ranked_result(stats, game.score); break;
    case GameRecord::Result::Won: ++stats.won; break;
    case GameRecord::Result::Lost: ++stats.lost; break;
    case GameRecord::Result::Unranked: break;
  }
}

std::vector<FaultCount> recent_faults(std::span<const GameRecord* const> games) {
  constexpr std::size_t kRecentGames = 50;
  std::vector<FaultCount> counts;
  for (const GameRecord* game : games.last(std::min(games.size(), kRecentGames))) {
    for (const FaultCount& faults : game->faults) add_faults(counts, faults);
  }
  std::stable_sort(counts.begin(), counts.end(),
                   [](const FaultCount& a, const FaultCount& b) { return a.times > b.times; });
  return counts;
}

CategoryStats stats_for(const Category& category, const std::vector<GameRecord>& history) {
  std::vector<const GameRecord*> games;
  for (const GameRecord& game : history) {
    if (game.score.category == category) games.push_back(&game);
  }
  CategoryStats stats{category};
  for (const GameRecord* game : games) add_game(stats, *game);
  stats.faults = recent_faults(games);
  return stats;
}

}  // namespace

void add_faults(std::vector<FaultCount>& counts, const FaultCount& faults) {
  for (FaultCount& count : counts) {
    if (count.position == faults.position) {
      count.times += faults.times;
      return;
    }
  }
  counts.push_back(faults);
}

std::string monday_of(std::string_view date) {
  const auto number_at = [&](int position, int digits) {
    return parse_int(date.substr(position, digits), 0, kMaxInt);
  };
  std::tm day{};
  day.tm_year = number_at(0, 4) - 1900;
  day.tm_mon = number_at(5, 2) - 1;
  day.tm_mday = number_at(8, 2);
  // timegm() also fills in the day of the week, which it counts from Sunday.
  timegm(&day);
  const int days_since_monday = (day.tm_wday + 6) % 7;
  day.tm_mday -= days_since_monday;
  return format_utc(timegm(&day), "%Y-%m-%d");
}

void Totals::add(const GameRecord& game) {
  ++games;
  time += game.score.time;
  pieces += game.score.pieces;
  if (game.keys > 0) pieces_with_key_counts += game.score.pieces;
  keys += game.keys;
  for (const FaultCount& count : game.faults) faults += count.times;
  if (!game.match) return;
  attack += game.match->attack;
  time_with_attack += game.score.time;
  pieces_with_attack += game.score.pieces;
  if (const auto& breakdown = game.match->breakdown) {
    time_with_breakdown += game.score.time;
    rows_dug += breakdown->rows_dug;
    for (int source = 0; source < kAttackSources; ++source)
      attack_from[source] += breakdown->attack_from[source];
  }
}

std::optional<std::int64_t> CategoryStats::average_of_last(std::size_t games) const {
  if (results.size() < games) return std::nullopt;
  const auto count = static_cast<std::ptrdiff_t>(games);
  return std::accumulate(results.end() - count, results.end(), std::int64_t{0}) / count;
}

std::vector<CategoryStats> stats_by_category(const std::vector<GameRecord>& history) {
  std::vector<CategoryStats> stats;
  for (auto game = history.rbegin(); game != history.rend(); ++game) {
    const Category& category = game->score.category;
    const bool listed = std::any_of(stats.begin(), stats.end(), [&](const CategoryStats& entry) {
      return entry.category == category;
    });
    if (!listed) stats.push_back(stats_for(category, history));
  }
  return stats;
}

}  // namespace blocks
