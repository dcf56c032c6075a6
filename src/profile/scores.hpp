// The high scores: the top ten and the recent games of each category, and the wins and losses
// against each bot. Only those are saved, so the file stays small however many games are played.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "game/match.hpp"

namespace blocks {

// A game is ranked against the other games of its category.
struct Category {
  const Mode* mode = nullptr;
  const Rules* rules = nullptr;
  // The goal is the number of lines to clear, in a mode that has one.
  int goal = 0;
  // A game is seeded if the player chose its seed, and so may have rehearsed its pieces.
  bool seeded = false;
  // An imported game has the name of its source here, so it is never ranked with a game of blocks.
  std::string source{};

  bool operator==(const Category&) const = default;
};

// All versions of a rule set belong to the same category.
Category category_of(const Setup& setup);

// The result of one finished game.
struct Score {
  // A file may give a game this many points, which is the most that JSON holds exactly.
  static constexpr std::uint64_t kMaxPoints = std::uint64_t{1} << 53;

  Category category;
  // The date has the form 2026-12-25T05:03:19Z.
  std::string date;
  std::int64_t score = 0;
  int lines = 0;
  Ms time = 0;
  int pieces = 0;
  // The name of the replay file also identifies the game.
  std::string replay_name;
  std::string player_name;

  // In a mode that is ranked by points, a game with no points is never a personal best.
  bool can_be_personal_best() const { return score > 0 || category.mode->ranking == Ranking::Time; }
};

// Returns the score of a game that has ended. The date and the names are left empty.
Score score_of(const Match& match);

// Returns true if `a` ranks above `b`, which must be of the same category.
bool ranks_above(const Score& a, const Score& b);

// The player's record against one level of the bot.
struct WinLoss {
  int won = 0;
  int lost = 0;
  // The latest match's replay name is remembered so that no match is counted twice.
  std::string last_replay_name;
};

// The contents of a scores file. docs/formats.md describes the format.
class Scores {
 public:
  static constexpr std::size_t kMaxFileBytes = 16 << 20;
  // Each category holds at most this many best games, and this many recent games.
  static constexpr std::size_t kMaxTopGames = 10;
  static constexpr std::size_t kMaxRecentGames = 40;

  // A game of an unknown mode or rule set is preserved unchanged, and a damaged line is preserved
  // as a comment. This throws only if the file comes from a newer version.
  static Scores parse(std::string_view text);
  std::string format() const;
  // Returns the number of the first line that could not be read, or 0.
  int damaged_line() const { return damaged_line_; }

  // Adds the games of the seeded scores' file, and marks them as seeded.
  void add_as_seeded(const Scores& seeded);
  // If the same game was added before, only the better of its two results remains.
  void add(const Score& score);
  void rename_player(const std::string& replay_name, const std::string& player);
  void add_match(int bot_level, bool won, const std::string& replay_name);

  // Returns all the games, in the order in which they were played.
  const std::vector<Score>& games() const { return games_; }
  std::vector<Category> categories() const;
  // Returns the top ten, the best first.
  std::vector<Score> top(const Category& category) const;
  // Returns the recent games, the oldest first.
  std::vector<Score> recent(const Category& category) const;
  // Returns the personal best, or null. It ignores the game of `except_replay`, and prefers the
  // earliest among equals. It runs for each key, so it does not allocate.
  const Score* best(const Category& category, std::string_view except_replay = "") const;
  const WinLoss& record_against_bot(int level) const { return bot_records_[level - 1]; }
  // Returns the level above that of the strongest bot that the player has beaten. Before the first
  // win, it returns the level below that of the weakest bot that the player has lost to.
  int suggested_opponent() const;
  // Games that have dropped out of the file are not counted.
  int games_played() const;
  // Returns the names of the replays that must not be deleted.
  std::vector<std::string> replays_in_use() const;

 private:
  // Returns false if the line names a mode or a rule set that only a later release knows.
  bool parse_line(std::string_view line);
  std::vector<Score> games_in(const Category& category) const;
  void prune(const Category& category);

  std::vector<Score> games_;
  std::array<WinLoss, kMaxBotLevel> bot_records_;
  // Comments, damaged lines and the games of later releases are written back unchanged.
  std::vector<std::string> other_lines_;
  int damaged_line_ = 0;
};

}  // namespace blocks
