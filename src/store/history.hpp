// The history file, which has a line for every finished game. docs/formats.md describes the format.
//
// The file is only ever appended to, and is read only when a feature needs past games, as the
// statistics do. So its length slows down neither the program's start nor a game.
#pragma once

#include <functional>

#include "profile/stats.hpp"
#include "store/archive.hpp"

namespace blocks {

// These convert the words that follow "game" in a line of the history, and those that follow
// "match" and the replay's name. The parsers throw an Error if the words are damaged.
std::string format_game_fields(const GameRecord& game);
GameRecord parse_game_fields(std::string_view line);
std::string format_match_fields(const MatchRecord& match);
MatchRecord parse_match_fields(std::string_view line);

// Returns true if the game belongs in the scores. `match` is the state at the end of `replay`.
bool is_ranked(const Match& match, const Replay& replay);

// Plays a replay through to make its record. `name` is the replay's file name. Returns nothing if
// the game was not finished, or if no person played it.
std::optional<GameRecord> game_record_of(const Replay& replay, std::string_view name);

// Returns the record of the game with this replay name. `history` must be in the order of play.
std::optional<GameRecord> find_record(const std::vector<GameRecord>& history,
                                      std::string_view replay_name);

// A game's record is first saved as a pending file of its own, and is then moved into the history.
// So a game still counts if the history cannot be written for a while.
//
// While the history does not exist, it is rebuilt from the scores and the replays.
class History {
 public:
  // A ReplayLoader loads the replay at a path, with the player's own side first.
  using ReplayLoader = std::function<Replay(const std::string&)>;
  // An ImportsLoader returns the records of the player's imported games, the oldest first.
  using ImportsLoader = std::function<std::vector<GameRecord>()>;

  History(const std::string& path, const Archive& archive, ReplayLoader replay_loader,
          ImportsLoader imports_loader)
      : path_(path),
        pending_folder_(path.empty() ? "" : path + "-pending"),
        archive_(archive),
        replay_loader_(std::move(replay_loader)),
        imports_loader_(std::move(imports_loader)) {}

  void add_pending(const GameRecord& game) const;
  // Moves all the pending records into the history.
  void append_pending(const Scores& scores) const;

  // Returns all the games, including the pending and the imported ones.
  std::vector<GameRecord> load(const Scores& scores) const;
  // Returns the games in the history's file, which are none if it does not exist.
  std::vector<GameRecord> load_file() const;

  // Returns the games, the oldest first. A line that cannot be read is skipped. If a game has
  // several lines, only the last counts.
  static std::vector<GameRecord> parse(std::string_view text);

 private:
  std::optional<std::string> read_text() const;
  std::string rebuild_text(const Scores& scores) const;

  std::string path_;
  std::string pending_folder_;
  const Archive& archive_;
  ReplayLoader replay_loader_;
  ImportsLoader imports_loader_;
};

}  // namespace blocks
