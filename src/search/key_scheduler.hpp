// Turns a move into timed keys, under real gravity.
//
// Hands keep to their pace only while they can afford to. Before each wait they try the rest of the
// keys on a copy of the game, and cut the wait short if the piece would by then end up elsewhere.
// The time saved is spent later, before the drop. So every move that they take on is made.
#pragma once

#include "game/game.hpp"
#include "search/planner.hpp"

namespace blocks {

// The keys for a move, from where the piece is now. Nothing if it is out of reach.
std::optional<Keys> keys_for(const Engine& engine, const Move& move, ActionSet unbound = {});

// How long the piece stays where it is, up to `most`. For so long, a plan for it holds.
Ms time_standing(const Game& game, Ms most);

class KeyScheduler {
 public:
  // Times are by the game's own clock.
  KeyScheduler(const Move& move, Keys keys, Ms first_key, Ms between_keys)
      : move_(move), keys_(std::move(keys)), wanted_(first_key), between_keys_(between_keys) {}

  Ms wait(const Game& game) const;  // from now, for the next key
  Action take_key();
  bool done() const { return keys_.empty(); }
  const Move& move() const { return move_; }

 private:
  bool would_make_it(Engine engine) const;

  Move move_;
  Keys keys_;  // still to press
  Ms wanted_;  // the time of the next
  Ms between_keys_;
};

}  // namespace blocks
