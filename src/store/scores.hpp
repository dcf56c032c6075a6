// The top tens, the recent games behind the progress charts, and the record against each bot.
// The file keeps only those, so it stays small however many games are played.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "game/setup.hpp"

namespace blocks {

// Games are ranked against others of the same mode, rule set and goal.
struct Category {
  const Mode* mode = nullptr;
  const Rules* rules = nullptr;
  int goal = 0;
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
};

struct WinLoss {
  int won = 0;
  int lost = 0;
  std::string replay;  // of the latest match, so that none is counted twice
};

class Scores {
 public:
  static constexpr int kVersion = 1;
  static constexpr std::size_t kRanked = 10;
  static constexpr std::size_t kRecent = 40;

  // A game of an unknown mode or rule set is kept as it is, and a line that cannot be read as a
  // comment. Throws only for a newer version's file.
  static Scores parse(std::string_view text);
  std::string format() const;
  int damaged_line() const { return damaged_line_; }  // the first, or 0

  void add(const Score& score);  // a game that is there already keeps its better result
  void rename(const std::string& replay, const std::string& name);
  void add_match(int level, bool won, const std::string& replay);

  std::vector<Category> categories() const;
  std::vector<Score> top(const Category& category) const;     // the best first
  std::vector<Score> recent(const Category& category) const;  // the oldest first
  const WinLoss& record(int level) const { return records_[level - 1]; }
  int suggested_opponent() const;  // one above the best bot beaten
  std::vector<std::string> replays_in_use() const;

 private:
  void read_line(std::string_view line);
  std::vector<Score> all_in(const Category& category) const;

  std::vector<Score> games_;  // in the order played
  std::array<WinLoss, kBestBot> records_;
  std::vector<std::string> unread_;  // comments, and games that only a later release knows
  int damaged_line_ = 0;
};

class ScoreFile {
 public:
  explicit ScoreFile(std::string path) : path_(std::move(path)) {}

  Scores load() const;
  std::string problem_in(const Scores& scores) const;  // a message, or nothing

  // Reads, changes and replaces the file under a lock, so that no other game's score is lost.
  Scores change(const std::function<void(Scores&)>& edit) const;

 private:
  std::string path_;
};

}  // namespace blocks
