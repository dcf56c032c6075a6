// The folders that hold games: finished games as replays, and unfinished games as journals.
//
// A game has the same file name from its start, and each step of saving it is safe to repeat. So
// if the program is killed at any moment, it leaves either the whole result, or the journal from
// which the result can be saved again. A file is deleted only if classify_replay() shows that the
// game wrote it.
#pragma once

#include <string>
#include <vector>

#include "profile/scores.hpp"
#include "store/game_files.hpp"
#include "store/journal.hpp"

namespace blocks {

class Archive {
 public:
  // Beyond this number, the oldest replays are deleted unless a top-ten score refers to them.
  static constexpr std::size_t kMaxRecentReplays = 50;
  static constexpr std::size_t kMaxUnfinishedGames = 10;

  explicit Archive(const Folders& folders);

  // Returns the path of an imported game, or of a replay even if the player has added a suffix to
  // its name.
  std::string replay_path(std::string_view name) const;
  // Returns the path of the latest game, whether finished, unfinished or the bot's. Throws if there
  // is no game.
  std::string last_game_path() const;
  // Returns the paths of the player's replays, the latest first.
  std::vector<std::string> replay_paths() const;

  // Returns the path of the new file.
  std::string save(const std::string& name, const Replay& replay) const;
  // Renames a replay so that it is never pruned, and returns its new name.
  std::string keep_permanently(const std::string& name) const;
  // Deletes the old replays that `scores` does not refer to.
  void prune(const Scores& scores) const;

  // The bot's games have a separate folder, so they never cause the player's games to be pruned.
  // Returns the path of the new file.
  std::string save_bot_game(const Replay& replay) const;

  // Imported games have a separate folder too, which is never pruned.
  std::string imported_path(std::string_view name) const;

  Journal new_journal(const Setup& setup) const;

  // Returns the paths of the journals that no copy of the game is playing, the latest first. Games
  // in which no key was pressed come after all the others.
  std::vector<std::string> unfinished_paths() const;

  // Deletes the journals that are not worth resuming. If there are still too many, it moves the
  // oldest to the replay folder, and returns its new path.
  std::optional<std::string> prune_journals() const;

  // Games are ordered by the dates of their files. If the system clock was set back, this moves
  // future dates to the present, in the same order, so that the next game saved is the latest.
  void fix_future_dates() const;

 private:
  std::optional<std::string> move_to_replays(const std::string& journal_path) const;
  // Returns the files of every game that was not imported, the oldest first.
  std::vector<DatedFile> played_files() const;

  std::string replay_folder_;
  std::string bot_folder_;
  std::string imported_folder_;
  std::string journal_folder_;
};

}  // namespace blocks
