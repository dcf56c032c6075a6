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
  std::string name;                // of its replay
  bool kept = false;               // for good
  std::optional<Played> played{};  // if it was finished
};

class GameKeeper {
 public:
  explicit GameKeeper(Store& store) : store_(store) {}

  // ---- These only add chores, so a screen may call them ----

  MatchPtr begin(Replay so_far);         // with a journal of its own
  void put_aside(const MatchPtr& live);  // to be resumed
  void file(const MatchPtr& live);       // finished, or given up
  void keep_bot_game(const Replay& replay);
  void keep_online(const std::shared_ptr<OnlineResult>& result);  // which is told its path
  void keep_for_good(const std::shared_ptr<RecentGame>& game);

  // The mode of the game that resume() would bring back, as of the last look.
  const std::optional<std::string>& unfinished_mode() const { return unfinished_mode_; }
  void look_for_unfinished();

  // How the best game of that kind went, if it was against the clock. Empty until its chore has
  // read it.
  std::shared_ptr<const Pace> best_pace(const Setup& setup);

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
