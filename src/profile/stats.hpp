// The player's statistics, which are added up from the history of finished games.
#pragma once

#include "coach/drop_position.hpp"
#include "coach/story.hpp"
#include "profile/scores.hpp"

namespace blocks {

// The number of finesse faults that were made when dropping a piece in one position.
struct FaultCount {
  DropPosition position;
  int times = 0;
};

// Adds `faults` to the entry of `counts` for the same position, or appends a new entry.
void add_faults(std::vector<FaultCount>& counts, const FaultCount& faults);

// What the history knows about a versus match, from the player's side.
struct MatchRecord {
  bool won = false;
  // This is the number of garbage rows that the player earned.
  int attack = 0;

  struct Breakdown {
    int rows_dug = 0;
    AttackBySource attack_from{};
  };
  // A line of the history may leave this out.
  std::optional<Breakdown> breakdown{};
};

// One finished game of the history.
struct GameRecord {
  // A ranked match against a bot is Won or Lost. A Ranked game counts for averages and personal
  // bests.
  enum class Result { Ranked, Unranked, Won, Lost };

  // The history leaves out the player's name.
  Score score;
  Result result = Result::Unranked;
  // The number of keys is 0 if the record was made from a score whose replay was gone.
  int keys = 0;
  std::vector<FaultCount> faults{};
  // A solo game has none, and nor has a match that an earlier release recorded.
  std::optional<MatchRecord> match{};
};

// Returns the Monday of a date's week by UTC, in the form 2026-12-21.
std::string monday_of(std::string_view date);

struct Totals {
  int games = 0;
  std::int64_t time = 0;
  std::int64_t pieces = 0;
  // This counts only the pieces of the games whose keys and finesse faults are known.
  std::int64_t pieces_with_key_counts = 0;
  std::int64_t keys = 0;
  std::int64_t faults = 0;
  std::int64_t attack = 0;
  // These two count only the matches whose attack is known.
  std::int64_t time_with_attack = 0;
  std::int64_t pieces_with_attack = 0;
  // These three count only the matches that have a breakdown.
  std::int64_t time_with_breakdown = 0;
  std::int64_t rows_dug = 0;
  std::array<std::int64_t, kAttackSources> attack_from{};

  void add(const GameRecord& game);
};

struct Week {
  // The date is in the form that monday_of() returns.
  std::string monday;
  Totals totals{};
};

struct CategoryStats {
  Category category;
  Totals totals{};
  int won = 0;
  int lost = 0;
  // These are the times or the points of the ranked games, in the order of play.
  std::vector<std::int64_t> results{};
  // Each of these games was a personal best when it was played.
  std::vector<Score> personal_bests{};
  // Only weeks with a game are listed, the oldest first.
  std::vector<Week> weeks{};
  // These are the finesse faults of the latest games, the most common first.
  std::vector<FaultCount> faults{};

  // Returns the mean of the latest results, or nothing if there are fewer than `games` of them.
  std::optional<std::int64_t> average_of_last(std::size_t games) const;
};

// The statistics show an average over each of these numbers of games.
constexpr std::array<std::size_t, 3> kAverageGameCounts = {5, 12, 100};

// The most recently played category comes first.
std::vector<CategoryStats> stats_by_category(const std::vector<GameRecord>& history);

}  // namespace blocks
