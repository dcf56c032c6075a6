// The records of the imported games, and the names that the player has in them.
//
// Every side of a game has a record, and the player's side is chosen only when the records are
// read. So a change of name corrects the statistics of all the earlier games too.
#pragma once

#include <map>

#include "formats/replay.hpp"
#include "profile/stats.hpp"

namespace blocks {

// This holds a name for each side. A solo game may have an empty name.
using PlayerNames = std::vector<std::string>;
PlayerNames players_of(const Setup& setup);

// Names are compared in any letter case.
bool is_same_name(std::string_view a, std::string_view b);

// Identifies an imported game by its pieces and the times at which they locked. The file's name and
// layout, the players' names and the order of the sides make no difference.
std::uint64_t fingerprint_of(const Replay& replay);

struct StoredImport {
  std::uint64_t fingerprint = 0;
  // These two have an entry for each side.
  PlayerNames players{};
  std::vector<GameRecord> records{};

  const std::string& replay_name() const { return records.front().score.replay_name; }
};

// The contents of the imports file. docs/formats.md describes the format.
class Imports {
 public:
  static constexpr std::size_t kMaxFileBytes = 64 << 20;

  static Imports parse(std::string_view text);
  std::string format() const;

  // The oldest game is first.
  const std::vector<StoredImport>& games() const { return games_; }
  const StoredImport* find(std::uint64_t fingerprint) const;
  // Replaces any game that has the same fingerprint.
  void add(const StoredImport& game);
  void remove(const std::string& replay_name);

  // These are the names that the player has claimed, the latest first.
  const PlayerNames& own_names() const { return own_names_; }
  // Any opponent of `name` stops being one of the player's names.
  void claim_name(const std::string& name);
  void disown_names(const PlayerNames& names);
  // Returns every name in the games, with the name that is in the most games first.
  PlayerNames names_by_games() const;
  // Returns the name that is in more games than any other, or "" if there is none.
  std::string likely_name() const;

  // Returns the side that has one of the player's names, or a solo game's side if it has no name.
  std::optional<int> claimed_side(const PlayerNames& players) const;
  // Returns the side whose name is in the most games, or nothing if there is a tie.
  std::optional<int> likely_side(const PlayerNames& players) const;
  // Returns the side that counts as the player's, or nothing for other people's game. Until the
  // player has claimed a name, that is the likely side, or else the first.
  std::optional<int> own_side(const PlayerNames& players) const;
  // Returns the record of the player's side of each game that has one, the oldest first.
  std::vector<GameRecord> own_records() const;

  // A handling that the player has declined is not offered again. It is given by handling_text().
  bool has_declined(const std::string& handling) const { return handling == declined_handling_; }
  void decline(const std::string& handling) { declined_handling_ = handling; }

 private:
  void parse_side(std::string_view line);
  void count_names(const PlayerNames& players, int change);
  int games_with(const std::string& name) const;

  std::vector<StoredImport> games_;
  // The keys are in lower case.
  std::map<std::string, int> games_by_name_;
  PlayerNames own_names_;
  std::string declined_handling_;
  std::string unreadable_lines_;
};

}  // namespace blocks
