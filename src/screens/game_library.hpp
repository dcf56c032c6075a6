// A player's games on disk, from the first piece until each is filed as a replay and a score.
#pragma once

#include <functional>

#include "live/live_match.hpp"
#include "store/history.hpp"

namespace blocks {

struct Store;
struct OnlineResult;

bool is_ranked(const LiveMatch& live);

struct RecentGame {
  std::string name;                    // of its replay
  bool kept = false;                   // for good
  std::optional<GameRecord> record{};  // if it was finished
};

class GameLibrary {
 public:
  explicit GameLibrary(Store& store) : store_(store) {}

  // ---- These only add chores, so a screen may call them ----

  MatchPtr begin(Replay so_far);       // with a journal of its own
  void suspend(const MatchPtr& live);  // to be resumed
  void finish(const MatchPtr& live);   // finished, or given up
  void save_bot_game(const Replay& replay);
  void save_online_match(const std::shared_ptr<OnlineResult>& result);  // which is told its path
  void keep_permanently(const std::shared_ptr<RecentGame>& game);

  // The mode of the game that resume() would bring back, as of the last look.
  const std::optional<std::string>& unfinished_mode() const { return unfinished_mode_; }
  void look_for_unfinished();

  // How the best game of that kind went, if it was against the clock. Empty until its chore has
  // read it.
  std::shared_ptr<const Splits> best_splits(const Setup& setup);

  // ---- These read at once ----

  std::vector<RecentGame> recent();  // the latest first

  // The latest unfinished game that can be read, or null. Those that cannot leave a notice.
  MatchPtr resume();

 private:
  void make_room();
  void tidy_up(LiveMatch& live);
  Replay read_unfinished(const Journal& journal, const std::string& path) const;
  void record(const MatchPtr& live, const std::function<void()>& once_saved);

  Store& store_;
  std::optional<std::string> unfinished_mode_;
};

}  // namespace blocks
