// The KeyScheduler decides when a bot presses each key of a move, under real gravity.
//
// It presses keys at the bot's normal pace whenever it can. Before each wait it tries the remaining
// keys on a copy of the game, and shortens the wait if gravity would make the piece land elsewhere.
// Later keys return to the original schedule. So the piece always lands where the bot planned.
#pragma once

#include "game/game.hpp"
#include "search/planner.hpp"

namespace blocks {

// Returns the keys for a move from where the piece is now, or nothing if the move is out of reach.
// Under rules with buttons, they end with a soft drop, and time is not taken into account.
std::optional<Keys> keys_for(const Engine& engine, const Move& move, ActionSet unbound = {});

// Returns how long the piece will stay where it is, up to `max_wait`. A move that is planned now
// remains valid for that long.
Ms time_until_fall(const Game& game, Ms max_wait);

class KeyScheduler {
 public:
  // `first_key_time` is a time on the Game's clock, not the Match's.
  KeyScheduler(const Move& move, Keys keys, Ms first_key_time, Ms key_interval)
      : move_(move),
        remaining_keys_(std::move(keys)),
        next_key_time_(first_key_time),
        key_interval_(key_interval) {}

  // Returns how long to wait, from the game's current time, before calling pop_key().
  Ms time_until_next_key(const Game& game) const;
  Action pop_key();
  bool done() const { return remaining_keys_.empty(); }

 private:
  bool keys_complete_move(Engine engine) const;

  Move move_;
  Keys remaining_keys_;
  Ms next_key_time_;
  Ms key_interval_;
};

}  // namespace blocks
