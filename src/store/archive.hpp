// The folders of games: finished ones as replays, and unfinished ones as journals.
//
// A game has one name from its start, and each step of filing it can be done twice without harm. So
// a kill at any moment leaves either the journal, from which it is filed again, or the whole
// result. A file is removed only if a glance proves it to be the game's own, and it is spare.
#pragma once

#include <string>
#include <vector>

#include "profile/scores.hpp"
#include "store/game_files.hpp"
#include "store/journal.hpp"

namespace blocks {

class Archive {
 public:
  static constexpr std::size_t kRecent = 50;  // replays kept beside the ranked ones
  static constexpr std::size_t kUnfinished = 10;

  explicit Archive(const Folders& folders);

  // Where the replay of that name is, even if the player has added to the name's end.
  std::string replay_path(std::string_view name) const;
  std::string last() const;  // the latest game of any kind; throws if there is none

  std::vector<std::string> replays() const;  // the paths of the player's own, the latest first

  void save(const std::string& name, const Replay& replay) const;
  std::string keep_permanently(
      const std::string& name) const;  // under a new name, which it returns
  void prune(const Scores& scores) const;

  // The bot's games have a folder of their own, so they never push out the player's.
  std::string save_bot_game(const Replay& replay) const;

  Journal new_journal(const Setup& setup) const;

  // Those not being played: the latest first, but any without a key last.
  std::vector<std::string> unfinished() const;

  // Removes journals that hold nothing worth resuming. If there are still too many, it moves the
  // oldest among the replays, and returns its new path.
  std::optional<std::string> prune_journals() const;

  // Games are ordered by their files' dates. After the clock has gone back, this brings the dates
  // that lie ahead to the present, in their order, so that what is saved next is the latest.
  void fix_future_dates() const;

 private:
  std::vector<DatedFile> all_files() const;

  std::string replays_;
  std::string bot_games_;
  std::string journals_;
};

}  // namespace blocks
