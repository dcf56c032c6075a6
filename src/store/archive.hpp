// Games on disk: finished ones as replays, and unfinished ones as journals.
//
// A game has one name from its start, and each step of filing it can be done twice without harm. So
// a kill at any moment leaves either the journal, from which it is filed again, or the whole
// result.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "record/replay.hpp"
#include "store/journal.hpp"
#include "store/scores.hpp"

namespace blocks {

Replay load_replay(const std::string& path);
std::string new_game_name(const Setup& setup);  // 20261225-050319-123456-sprint.replay
std::string_view mode_in_name(std::string_view path);
std::string date_now();

class Archive {
 public:
  static constexpr std::size_t kRecent = 50;  // replays kept beside the ranked ones
  static constexpr std::size_t kUnfinished = 10;

  explicit Archive(const Folders& folders);

  std::string replay_path(std::string_view name) const { return path_in(replays_, name); }
  std::string last() const;  // the latest game of any kind; throws if there is none

  void keep(const std::string& name, const Replay& replay) const;
  void prune(const Scores& scores) const;

  // The bot's games have a folder of their own, so they never push out the player's.
  std::string keep_bot_game(const Replay& replay) const;

  Journal new_journal(const Setup& setup) const;
  std::vector<std::string> unfinished() const;  // those not being played, the latest first

  // Moves the oldest unfinished game among the replays if there are too many. Returns its new path.
  std::optional<std::string> make_room() const;

 private:
  std::string replays_;
  std::string bot_games_;
  std::string journals_;
};

}  // namespace blocks
