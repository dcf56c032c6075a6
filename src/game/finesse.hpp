// Finesse: was a piece placed with as few keys as it could have been?
//
// A tap, a move to the wall and a turn cost one key each, and drops are free. The minimum comes
// from a search of the empty well, with the keys that the player has. A piece is judged only if
// those keys and a plain drop would have placed it just so on the real stack, so tucks and spins
// never count against anyone.
#pragma once

#include <memory>
#include <vector>

#include "game/actions.hpp"

namespace blocks {

// How an input came about. A terminal without key releases cannot tell a press from a repeat.
enum class Stroke : std::uint8_t { Press, Repeat, Unknown };

struct FinesseFault {
  int used = 0;
  Keys shorter;
};

class Finesse {
 public:
  explicit Finesse(const Rules& rules, ActionSet unbound = {}) : rules_(&rules) {
    set_unbound(unbound);
  }
  void set_unbound(ActionSet unbound);  // those that the player has no key for

  // The fewest keys that bring a new piece over the same cells in an empty well. Null if none do.
  const Keys* shortest(const Piece& piece) const;

  void begin(const Engine& engine);  // a piece has entered, from the queue or from hold

  // Notes an input that has just been applied, and returns the keys it cost. That is negative when
  // it shows that earlier ones were a single held key.
  int count(const Engine& engine, Action action, Stroke stroke);

  std::optional<FinesseFault> judge(const Piece& locked, Spin spin) const;

 private:
  struct Entry {
    int footprint;
    Keys keys;
  };
  using Entries = std::vector<Entry>;
  Entries search(Shape shape, ActionSet unbound) const;

  const Rules* rules_;
  std::shared_ptr<const std::array<Entries, kShapes>> table_;  // shared, so a copy is cheap

  Board board_{};  // as the piece found it
  Piece entered_;
  Gravity gravity_ = Gravity::Gradual;
  int used_ = 0;
  Action run_action_ = Action::Hold;  // the latest run of inputs that could all be one held key
  int run_length_ = 0;
};

}  // namespace blocks
