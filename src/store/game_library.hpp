// Saves and resumes the player's games, in an order that is safe against a crash. A game starts as
// a journal, and when it ends it becomes a replay, a line of the history and perhaps a score.
#pragma once

#include <memory>

#include "coach/review.hpp"
#include "formats/playback.hpp"
#include "store/history.hpp"
#include "store/journal.hpp"

namespace blocks {

struct Store;

struct RecentGame {
  std::string replay_name;
  bool kept_permanently = false;
  // Only a finished game has a record.
  std::optional<GameRecord> record{};
  // An imported game has its players' names, with that of the record's side first.
  std::vector<std::string> imported_players{};
  // This is false for an imported game that other people played.
  bool own = true;

  bool imported() const { return !imported_players.empty(); }
};

// How an online match ended, as this end saw it.
struct OnlineResult {
  // The replay is the same at every end, with the host as its first side.
  Replay replay;
  // This side was played at this end. A spectator has no side.
  std::optional<int> side;
  std::optional<int> winner;
  // The reason is empty if the match was played to its end.
  std::string abort_reason;
  // The path is empty until the replay has been saved.
  std::string path{};
  bool save_failed = false;

  Replay from_local_side() const { return with_side_first(replay, side.value_or(0)); }
};
using OnlineResultPtr = std::shared_ptr<OnlineResult>;

class GameLibrary {
 public:
  explicit GameLibrary(Store& store) : store_(store) {}

  // ---- These functions leave their file work to the IoQueue, so they never delay a frame ----

  // Creates the journal for a new game.
  RecordingPtr begin(Replay replay);
  // Saves a game so that it can be resumed. `match` is the state that its inputs have led to.
  void suspend(const RecordingPtr& recording, const Match& match);
  // Saves a game that has ended or has been given up.
  void finish(const RecordingPtr& recording, const Match& match);

  void save_bot_game(const Replay& replay);
  void save_online_match(const OnlineResultPtr& result);
  void keep_permanently(const std::shared_ptr<RecentGame>& game);
  // Adds the worst mistakes of a finished review to the mistakes drill.
  void save_mistakes(const Review& review);

  // Returns the mode of the game that resume() would return, as look_for_unfinished() found it.
  const std::optional<std::string>& unfinished_mode() const { return unfinished_mode_; }
  void look_for_unfinished();

  // Returns the splits of the best game in the setup's category, if its mode is played against the
  // clock. They are empty until the IoQueue has read that game. The game being played is left out,
  // since it can reach the scores before its replay is saved.
  std::shared_ptr<const Splits> best_splits(const Setup& setup, const std::string& own_replay);

  // ---- These functions read files at once ----

  // Returns the side of a saved game that the player played. That is 0 except in an online or an
  // imported match.
  int own_side(const Replay& replay, const std::string& path) const;
  // Loads a saved game, with the player's own side as side 0.
  Replay load_from_own_side(const std::string& path) const;

  // Returns the player's replays and the imported games, the latest first.
  std::vector<RecentGame> recent();

  // Returns the latest unfinished game that can be read, or null. Unreadable games are logged.
  RecordingPtr resume();

 private:
  void prune_journals();
  void discard_journal_and_prune(Recording& recording);
  Replay read_unfinished(const Journal& journal, const std::string& path) const;
  void add_score(const std::string& replay_name, const Match& match,
                 const std::function<void()>& on_saved);

  Store& store_;
  std::optional<std::string> unfinished_mode_;
};

}  // namespace blocks
