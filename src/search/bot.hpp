// A player made of a Thinker and a pair of Hands.
//
// It looks at its game only at the moments of its own keys, which it times in game milliseconds.
// So it plays the same game whether it runs headless or thinks in slices beside a person.
#pragma once

#include <optional>

#include "game/match.hpp"
#include "search/key_scheduler.hpp"
#include "search/solver.hpp"

namespace blocks {

// Chooses a move: the first of a perfect clear, if it looks for one and finds it, and else the
// Planner's. Like those two, it works in slices and always comes to the same answer.

class MoveSearch {
 public:
  MoveSearch(const Position& position, SearchLimits limits, const Weights* weights = nullptr)
      : planner_(position, limits, {}, weights) {}

  // `position` may show more pieces than the planner's does.
  void look_for_perfect_clear(const Position& position, int slices);

  bool done() const { return !perfect_clear_.empty() || (!solver_ && planner_.done()); }
  void think();
  MoveSearch& finish();

  const Move& best() const { return perfect_clear_.empty() ? planner_.best() : perfect_clear_[0]; }
  const std::vector<Move>& perfect_clear() const { return perfect_clear_; }  // if that is the plan

 private:
  Planner planner_;
  std::optional<Solver> solver_;
  int patience_ = 0;
  std::vector<Move> perfect_clear_;
};

struct Skill {
  SearchLimits limits;
  bool holds = true;
  int ambition = 100;   // the percentage of the time that it builds for fours and spins
  bool expert = false;  // it has the expert's weights, and looks for perfect clears
  Ms ponder = 0;        // from seeing a piece to its first key
  Ms between_keys = 0;
};

Skill skill_at(int level);
Skill skill_for(const Setup& setup, int side);

// `weights` replaces the built-in ones, for tuning.
MoveSearch move_search_for(const Position& position, const Skill& skill,
                           const Weights* weights = nullptr);

class Bot {
 public:
  Bot(const Match& match, int side, Skill skill, const Weights* weights = nullptr);

  Ms due() const { return due_; }

  // Call with the match at due(). Returns the key to press now, if any.
  std::optional<Action> act(const Match& match);

  bool thinking() const { return search_ && !search_->done(); }
  void think() { search_->think(); }
  const Move* plan() const { return scheduler_ ? &scheduler_->move() : nullptr; }

 private:
  void look(const Game& game);

  int side_;
  Skill skill_;
  const Weights* weights_;
  Random random_;
  Ms due_;
  std::array<int, 2> looked_at_{-1, -1};  // the round and the piece
  Ms seen_ = 0;                           // by the game's clock
  std::optional<MoveSearch> search_;
  std::optional<KeyScheduler> scheduler_;
  bool waited_ = false;  // for the next key
};

}  // namespace blocks
