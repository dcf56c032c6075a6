// The history file, which has a line for every finished game. docs/formats.md describes the format.
//
// The file is only ever appended to, and is read only when the player asks for statistics or recent
// games. So its length slows down neither the program's start nor a game.
#pragma once

#include "profile/stats.hpp"
#include "store/archive.hpp"

namespace blocks {

// Returns true if the game belongs in the scores. `match` is the state at the end of `replay`.
bool is_ranked(const Match& match, const Replay& replay);

// Plays a replay through to make its record. `name` is the replay's file name. Returns nothing if
// the game was not finished, or if no person played it.
std::optional<GameRecord> game_record_of(const Replay& replay, std::string_view name);

// While the file does not exist, add() and load() rebuild the history from the scores and replays.
class History {
 public:
  History(std::string path, const Archive& archive) : path_(std::move(path)), archive_(archive) {}

  void add(const GameRecord& game, const Scores& scores) const;
  std::vector<GameRecord> load(const Scores& scores) const;

  // Returns the games, the oldest first. A line that cannot be read is skipped. If a game has
  // several lines, only the last counts.
  static std::vector<GameRecord> parse(std::string_view text);

 private:
  std::string rebuild_text(const Scores& scores) const;

  std::string path_;
  const Archive& archive_;
};

}  // namespace blocks
