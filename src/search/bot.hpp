// A player made of a Planner and a pair of hands.
//
// It looks at its game only at the moments of its own keys, which it times in game milliseconds.
// So it plays the same game whether it runs headless or thinks in slices beside a person.
#pragma once

#include <optional>

#include "game/match.hpp"
#include "search/planner.hpp"

namespace blocks {

struct Skill {
  Effort effort;
  bool holds = true;
  bool attacks = true;  // builds for fours and spins, where it would otherwise just clear
  Ms ponder = 0;        // from seeing a piece to its first key
  Ms between_keys = 0;
};

Skill skill_for(const Setup& setup, int side);

class Bot {
 public:
  // `weights` replaces the built-in ones, for tuning.
  Bot(const Match& match, int side, Skill skill, const Weights* weights = nullptr);

  int side() const { return side_; }
  Ms due() const { return due_; }

  // Call with the match at due(). Returns the key to press now, if any.
  std::optional<Action> act(const Match& match);

  bool thinking() const { return planner_ && !planner_->done(); }
  void think() { planner_->think(); }

 private:
  void plan(const Game& game, Effort effort);
  Action next_key(const Game& game);

  int side_;
  Skill skill_;
  const Weights* weights_;
  Random random_;
  Ms due_;
  std::optional<Planner> planner_;
  std::array<int, 2> planned_for_{-1, -1};  // the round and the piece
  Gravity gravity_ = Gravity::Gradual;
  bool held_ = false;
};

}  // namespace blocks
