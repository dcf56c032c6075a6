// What the history adds up to, for each kind of game.
#pragma once

#include "coach/habits.hpp"
#include "profile/scores.hpp"

namespace blocks {

struct FaultCount {
  DropPosition position;
  int times = 0;
};
void count_fault(std::vector<FaultCount>& counts, const FaultCount& more);

struct GameRecord {
  enum class Result { Ranked, Unranked, Won, Lost };

  Score score;  // without a player's name
  Result result = Result::Unranked;
  int keys = 0;  // 0 if only its score was left to go by
  std::vector<FaultCount> faults{};
};

// Returns the Monday of a date's week by UTC, in the form 2026-12-21.
std::string monday_of(std::string_view date);

struct Totals {
  int games = 0;
  std::int64_t time = 0;
  std::int64_t pieces = 0;
  std::int64_t keyed_pieces = 0;  // of the games whose keys and faults are known
  std::int64_t keys = 0;
  std::int64_t faults = 0;

  void add(const GameRecord& game);
};

struct Week {
  std::string monday;  // 2026-12-21, by UTC
  Totals totals{};
};

struct CategoryStats {
  static constexpr std::size_t kHabitGames = 50;

  Category category;
  Totals totals{};
  int won = 0;
  int lost = 0;
  std::vector<std::int64_t> results{};  // the ranked times or scores, in the order played
  std::vector<Score> bests{};           // each that beat all before it
  std::vector<Week> weeks{};            // that had a game, the oldest first
  std::vector<FaultCount> faults{};     // of the latest games, the most common first

  std::optional<std::int64_t> average_of_last(std::size_t games) const;  // if there are so many
};
constexpr std::array<std::size_t, 3> kAverages = {5, 12, 100};

std::vector<CategoryStats> stats_by_category(
    const std::vector<GameRecord>& history);  // the last played first

}  // namespace blocks
