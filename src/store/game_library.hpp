// The life of a player's games on disk. A game starts as a journal, and when it ends it becomes a
// replay, a line of the history and perhaps a score.
#pragma once

#include <memory>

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
};

// How an online match ended, as this end saw it.
struct OnlineResult {
  // The replay is the same at both ends, with the host as its first side.
  Replay replay;
  // The side that was played at this end. A spectator has none.
  std::optional<int> side;
  std::optional<int> winner;
  // Why the match was broken off. It is empty if the match was played to its end.
  std::string abort_reason;
  // The replay's file. It is empty until the replay has been saved.
  std::string path{};

  Replay from_local_side() const { return side == 1 ? with_sides_swapped(replay) : replay; }
};
using OnlineResultPtr = std::shared_ptr<OnlineResult>;

class GameLibrary {
 public:
  explicit GameLibrary(Store& store) : store_(store) {}

  // ---- These functions leave their file work to the IoQueue, so they never delay a frame ----

  // Gives a game that is starting a journal of its own.
  RecordingPtr begin(Replay replay);
  // Saves a game so that it can be resumed. `match` is the state that its inputs have led to.
  void suspend(const RecordingPtr& recording, const Match& match);
  // Saves a game that has ended or has been given up.
  void finish(const RecordingPtr& recording, const Match& match);

  void save_bot_game(const Replay& replay);
  void save_online_match(const OnlineResultPtr& result);
  void keep_permanently(const std::shared_ptr<RecentGame>& game);

  // The mode of the game that resume() would return, as look_for_unfinished() last found it.
  const std::optional<std::string>& unfinished_mode() const { return unfinished_mode_; }
  void look_for_unfinished();

  // The splits of the best game of this kind, in a mode that is played against the clock. They are
  // empty until the IoQueue has read that game.
  std::shared_ptr<const Splits> best_splits(const Setup& setup);

  // ---- These functions read files at once ----

  // Returns the player's replays, the latest first.
  std::vector<RecentGame> recent();

  // Returns the latest unfinished game that can be read, or null. Each unreadable one is logged.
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
