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

struct WinLoss {
  int won = 0;
  int lost = 0;
  std::string replay;  // of the latest match, so that none is counted twice
};

// Seeded games have a file of their own, since release 1 would take them for ordinary ones.
enum class Shelf { Main, Seeded };

class Scores {
 public:
  static constexpr int kVersion = 1;
  static constexpr std::size_t kRanked = 10;
  static constexpr std::size_t kRecent = 40;

  // A game of an unknown mode or rule set is kept as it is, and a line that cannot be read as a
  // comment. Throws only for a newer version's file.
  void read(std::string_view text, Shelf shelf);
  static Scores parse(std::string_view text);  // the main shelf alone
  std::string format(Shelf shelf = Shelf::Main) const;
  int damaged_line(Shelf shelf = Shelf::Main) const { return leftovers(shelf).damaged_line; }

  void add(const Score& score);  // a game that is there already keeps its better result
  void rename(const std::string& replay, const std::string& name);
  void add_match(int level, bool won, const std::string& replay);

  const std::vector<Score>& games() const { return games_; }
  std::vector<Category> categories() const;
  std::vector<Score> top(const Category& category) const;     // the best first
  std::vector<Score> recent(const Category& category) const;  // the oldest first
  const WinLoss& record(int level) const { return records_[level - 1]; }
  int suggested_opponent() const;  // one above the best bot beaten
  int games_played() const;        // as far as they are kept
  std::vector<std::string> replays_in_use() const;

 private:
  struct Leftovers {
    std::vector<std::string> lines;  // comments, and games that only a later release knows
    int damaged_line = 0;            // the first, or 0
  };
  const Leftovers& leftovers(Shelf shelf) const { return shelf == Shelf::Main ? main_ : seeded_; }
  bool read_line(std::string_view line, Shelf shelf);  // false if it is for a later release
  std::vector<Score> all_in(const Category& category) const;

  std::vector<Score> games_;  // in the order played
  std::array<WinLoss, kMaxBotLevel> records_;
  Leftovers main_;
  Leftovers seeded_;
};

class ScoreFile {
 public:
  explicit ScoreFile(std::string path) : path_(std::move(path)) {}

  Scores load() const;
  std::string problem_in(const Scores& scores) const;  // a message, or nothing

  // Reads, changes and replaces the file under a lock, so that no other game's score is lost.
  Scores change(const std::function<void(Scores&)>& edit) const;

 private:
  std::string path_of(Shelf shelf) const {
    return shelf == Shelf::Main || path_.empty() ? path_ : path_ + "-seeded";
  }

  std::string path_;
};

}  // namespace blocks
