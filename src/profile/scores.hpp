// The top tens, the recent games behind the progress charts, and the record against each bot.
// The file keeps only those, so it stays small however many games are played.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "game/match.hpp"

namespace blocks {

// Games are ranked against others of the same mode, rule set and goal.
struct Category {
  const Mode* mode = nullptr;
  const Rules* rules = nullptr;
  int goal = 0;
  bool seeded = false;  // the player chose the seed, so the pieces may have been rehearsed
  bool operator==(const Category&) const = default;
};
Category category_of(const Setup& setup);  // every version of a rule set shares one

struct Score {
  Category category;
  std::string date;  // 2026-12-25T05:03:19Z
  std::int64_t score = 0;
  int lines = 0;
  Ms time = 0;
  int pieces = 0;
  std::string replay;  // its file's name, which also tells one game from another
  std::string name;

  bool counts() const { return score > 0 || category.mode->ranking == Ranking::Time; }  // as a best
};

// Returns the figures of a game that has ended. The date and the names are left empty.
Score score_of(const Match& match);

struct WinLoss {
  int won = 0;
  int lost = 0;
  std::string replay;  // of the latest match, so that none is counted twice
};

class Scores {
 public:
  static constexpr std::size_t kMaxFileBytes = 16 << 20;
  static constexpr std::size_t kRanked = 10;
  static constexpr std::size_t kRecent = 40;

  // A game of an unknown mode or rule set is kept as it is, and a line that cannot be read as a
  // comment. Throws only for a newer version's file.
  static Scores parse(std::string_view text);
  std::string format() const;
  // The number of the first line that could not be read, or 0.
  int damaged_line() const { return damaged_line_; }

  // Takes in the games of the seeded scores' file, and marks them as seeded.
  void add_as_seeded(const Scores& seeded);
  void add(const Score& score);  // a game that is there already keeps its better result
  void rename(const std::string& replay, const std::string& name);
  void add_match(int level, bool won, const std::string& replay);

  const std::vector<Score>& games() const { return games_; }
  std::vector<Category> categories() const;
  std::vector<Score> top(const Category& category) const;     // the best first
  std::vector<Score> recent(const Category& category) const;  // the oldest first
  // Returns the best score that counts, or null. It ignores the game of `except_replay`, and
  // prefers the earliest among equals. It runs for each key, so it does not allocate.
  const Score* best(const Category& category, std::string_view except_replay = "") const;
  const WinLoss& record(int level) const { return records_[level - 1]; }
  int suggested_opponent() const;  // one above the best bot beaten
  int games_played() const;        // as far as they are kept
  std::vector<std::string> replays_in_use() const;

 private:
  // Returns false if the line names a mode or a rule set that only a later release knows.
  bool read_line(std::string_view line);
  std::vector<Score> all_in(const Category& category) const;

  std::vector<Score> games_;  // in the order played
  std::array<WinLoss, kMaxBotLevel> records_;
  // Comments, damaged lines and the games of later releases, which are written back unchanged.
  std::vector<std::string> other_lines_;
  int damaged_line_ = 0;
};

}  // namespace blocks
