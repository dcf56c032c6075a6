// What one player's held keys do: auto-shift and soft drop, timed on the game's own clock.
#pragma once

#include <vector>

#include "game/setup.hpp"
#include "input/keyboard.hpp"

namespace blocks {

struct RepeatRates {
  Ms das = 0;         // from a press to its first repeat
  Ms arr = 0;         // between repeats; 0 goes straight to the wall
  int soft_drop = 0;  // times gravity; 0 goes straight to the floor
  int period = 0;     // gravity's, as the engine gives it
};

class Handling {
 public:
  // The caller applies the press itself.
  void press(KeyCode code, Action action, Ms now, const RepeatRates& rates);
  void keep_only_down(const Keyboard& keyboard, Ms now, const RepeatRates& rates);
  void rest_until(Ms time);  // the keys now held do not repeat before then

  bool holding() const { return !held_.empty(); }
  Ms due() const;
  bool flooring() const { return dropping() && drop_instant_; }

  // The repeats that are due. Instant ones are due again whenever the piece may have changed.
  std::vector<Action> repeats(Ms now, const RepeatRates& rates);

 private:
  struct Held {
    KeyCode code;
    Action action;
  };
  std::optional<Action> direction() const;  // the latest wins
  bool dropping() const;

  std::vector<Held> held_;  // oldest first
  Ms shift_due_ = kNoTime;
  std::int64_t drop_due_ = 0;  // in gravity's units, as the time for a row is rarely whole in ms
  bool drop_instant_ = false;
};

}  // namespace blocks
