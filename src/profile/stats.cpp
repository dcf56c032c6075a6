#include "profile/stats.hpp"

#include <algorithm>
#include <numeric>

namespace blocks {
namespace {

void add_result(CategoryStats& career, const Score& score) {
  const bool race = career.category.mode->ranking == Ranking::Time;
  career.results.push_back(race ? score.time : score.score);
  const bool best = career.bests.empty() || (race ? score.time < career.bests.back().time
                                                  : score.score > career.bests.back().score);
  if (best && score.counts()) career.bests.push_back(score);
}

void add_game(CategoryStats& career, const GameRecord& game) {
  career.totals.add(game);
  const std::string monday = monday_of(game.score.date);
  if (career.weeks.empty() || career.weeks.back().monday != monday)
    career.weeks.push_back({monday});
  career.weeks.back().totals.add(game);
  switch (game.result) {
    case GameRecord::Result::Ranked: add_result(career, game.score); break;
    case GameRecord::Result::Won: ++career.won; break;
    case GameRecord::Result::Lost: ++career.lost; break;
    case GameRecord::Result::Unranked: break;
  }
}

CategoryStats career_in(const Category& category, const std::vector<GameRecord>& history) {
  CategoryStats career{category};
  std::vector<const GameRecord*> games;
  for (const GameRecord& game : history) {
    if (game.score.category == category) games.push_back(&game);
  }
  for (const GameRecord* game : games) add_game(career, *game);
  std::vector<FaultCount> counts;
  for (const GameRecord* game :
       std::span(games).last(std::min(games.size(), CategoryStats::kHabitGames))) {
    for (const FaultCount& count : game->faults) count_fault(counts, count);
  }
  for (const FaultCount& count : counts) {
    const auto rarer = [&](const FaultCount& other) { return other.times < count.times; };
    career.faults.insert(std::find_if(career.faults.begin(), career.faults.end(), rarer), count);
  }
  return career;
}

}  // namespace

void count_fault(std::vector<FaultCount>& counts, const FaultCount& more) {
  const auto same = std::find_if(counts.begin(), counts.end(), [&](const FaultCount& count) {
    return count.position == more.position;
  });
  if (same == counts.end()) return counts.push_back(more);
  same->times += more.times;
}

std::string monday_of(std::string_view date) {
  constexpr std::time_t kSecondsPerDay = 86'400;
  const auto number_at = [&](int position, int digits) {
    return parse_int(date.substr(position, digits), 0, kMaxInt);
  };
  std::tm day{};
  day.tm_year = number_at(0, 4) - 1900;
  day.tm_mon = number_at(5, 2) - 1;
  day.tm_mday = number_at(8, 2);
  const std::time_t midnight = timegm(&day);
  const int days_since_monday = (day.tm_wday + 6) % 7;
  return format_utc(midnight - days_since_monday * kSecondsPerDay, "%Y-%m-%d");
}

void Totals::add(const GameRecord& game) {
  ++games;
  time += game.score.time;
  pieces += game.score.pieces;
  if (game.keys > 0) keyed_pieces += game.score.pieces;
  keys += game.keys;
  for (const FaultCount& count : game.faults) faults += count.times;
}

std::optional<std::int64_t> CategoryStats::average_of_last(std::size_t games) const {
  if (results.size() < games) return std::nullopt;
  const auto count = static_cast<std::ptrdiff_t>(games);
  return std::accumulate(results.end() - count, results.end(), std::int64_t{0}) / count;
}

std::vector<CategoryStats> stats_by_category(const std::vector<GameRecord>& history) {
  std::vector<CategoryStats> careers;
  for (std::size_t i = history.size(); i > 0; --i) {
    const Category& category = history[i - 1].score.category;
    if (std::none_of(careers.begin(), careers.end(),
                     [&](const CategoryStats& career) { return career.category == category; }))
      careers.push_back(career_in(category, history));
  }
  return careers;
}

}  // namespace blocks
