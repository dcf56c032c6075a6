// The built-in bot. A MoveSearch chooses each move, and a KeyScheduler times the move's keys.
// Under rules with buttons, a TapScheduler does that.
//
// The bot looks at its game only at times that it schedules itself, in game milliseconds. So it
// plays the same game whether it runs headless or thinks in the background while a person plays.
#pragma once

#include <optional>
#include <utility>

#include "game/match.hpp"
#include "search/key_scheduler.hpp"
#include "search/solver.hpp"

namespace blocks {

// A MoveSearch chooses one move. If it is asked to look for a perfect clear and finds one, it
// chooses the first move of that solution. Otherwise it chooses the Planner's move.
class MoveSearch {
 public:
  MoveSearch(const Position& position, SearchLimits limits, const Weights* weights = nullptr)
      : planner_(position, limits, {}, weights) {}

  // Runs the Solver before the Planner, for at most `max_slices` calls to think(). `position` may
  // have more previews than the position that was given to the constructor.
  void look_for_perfect_clear(const Position& position, int max_slices);

  bool done() const { return !perfect_clear_.empty() || (!solver_ && planner_.done()); }
  void think();
  MoveSearch& finish();

  const Move& best() const { return perfect_clear_.empty() ? planner_.best() : perfect_clear_[0]; }

  // Returns the moves of the perfect clear that was found, or an empty list.
  const std::vector<Move>& perfect_clear() const { return perfect_clear_; }

 private:
  Planner planner_;
  std::optional<Solver> solver_;
  int solver_slices_left_ = 0;
  std::vector<Move> perfect_clear_;
};

// A Skill sets how well and how fast a bot plays.
struct Skill {
  SearchLimits limits;
  bool uses_hold = true;
  // For this percentage of its pieces the bot builds quads and T-spins. Otherwise it just survives.
  int attack_percent = 100;
  // An expert uses the expert weights, and looks for perfect clears.
  bool expert = false;
  // The bot presses its first key this long after it sees a piece.
  Ms reaction_time = 0;
  Ms key_interval = 0;
  // Under rules with buttons, the bot taps once in this many frames.
  int tap_interval = 0;
  // The bot's finger slips on this piece.
  bool misdrops = false;
  // A bot that has this strength gets a new skill for each piece. See search/sparring.hpp.
  std::optional<Strength> sparring{};
  // A benchmark can make the bot plan for other rules than the game's, which must move alike.
  const Rules* assumed_rules = nullptr;
};

// Returns the skill of a bot level, from 1 to kMaxBotLevel.
Skill skill_at(int level);

// Returns the skill of the bot that plays a side. In versus, this adds a little noise.
Skill skill_for(const Setup& setup, int side);

// Starts the search that a bot of this skill would run. The tuner passes `weights` to replace the
// built-in weights.
MoveSearch move_search_for(const Position& position, const Skill& skill,
                           const Weights* weights = nullptr);

// A Bot plays one side of a match. Advance the match to due(), call act(), and repeat.
class Bot {
 public:
  Bot(const Match& match, int side, Skill skill, const Weights* weights = nullptr);

  // Online, every bot is side 0 of its own match, so each needs a seed that sets it apart.
  void set_seed(std::uint64_t seed) { random_ = Random(seed); }

  // Returns the match time at which act() must next be called.
  Ms due() const { return due_; }

  // Returns the inputs to make now.
  std::vector<Input> act(const Match& match);

  // While thinking() is true, think() does a slice of the search in advance. This is optional,
  // because act() finishes the search when it needs the answer.
  bool thinking() const { return search_ && !search_->done(); }
  void think() { search_->think(); }

  // Returns the move that the bot is making, or null if it has not chosen yet.
  const Move* plan() const { return plan_ ? &*plan_ : nullptr; }

 private:
  std::optional<Action> next_key(const Game& game, bool is_new_piece);
  void schedule_plan(const Game& game);
  ActionSet next_buttons(const Game& game, bool is_new_piece);
  Position position_for(const Game& game) const;
  void start_search(const Position& position);

  int side_;
  Skill skill_;
  const Weights* weights_;
  Random random_;
  Ms due_;
  // A piece is identified by the round and the number of pieces locked before it.
  std::pair<int, int> current_piece_{-1, -1};
  // This time is on the Game's clock.
  Ms piece_seen_time_ = 0;
  std::optional<MoveSearch> search_;
  std::optional<Move> plan_;
  std::optional<TapScheduler> taps_;
  std::optional<KeyScheduler> scheduler_;
  // Calls to act() alternate between scheduling a key and pressing it.
  bool key_scheduled_ = false;
};

}  // namespace blocks
