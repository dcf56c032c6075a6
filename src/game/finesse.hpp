// Finesse checks whether each piece was placed with the fewest possible key presses.
//
// A tap, a move to the wall and a rotation cost one key each, and drops are free. The minimum comes
// from a search of the empty well, using only the actions that the player has keys for. A piece is
// judged only if those keys and a hard drop would have put it in the same place on the real stack,
// so tucks and spins are never faults.
#pragma once

#include <memory>
#include <vector>

#include "game/actions.hpp"

namespace blocks {

// A Stroke says whether an input is a new key press or the auto-repeat of a held key. It is Unknown
// in a terminal that does not report key releases, where the two look the same. ButtonDown and
// ButtonUp occur only under rules that have buttons, which do their own auto-repeat.
enum class Stroke : std::uint8_t { Press, Repeat, Unknown, ButtonDown, ButtonUp };

// A FinesseFault gives the number of keys that the player used, and the shortest sequence.
struct FinesseFault {
  int keys_used = 0;
  Keys shortest_keys;

  int extra_keys() const { return keys_used - static_cast<int>(shortest_keys.size()); }
};

// Finesse counts the keys for one player's current piece. Call start_piece(), then count_input()
// for each input, and judge() when the piece locks.
class Finesse {
 public:
  explicit Finesse(const Rules& rules, ActionSet unbound = {}) : rules_(&rules) {
    set_unbound(unbound);
  }

  // Recomputes the shortest sequences without the actions that the player has no key for.
  void set_unbound(ActionSet unbound);

  // Returns the fewest keys that move a new piece directly above `piece` in an empty well, or null
  // if no keys can.
  const Keys* shortest(const Piece& piece) const;

  // Call this when a piece spawns, whether from the queue or from hold.
  void start_piece(const Engine& engine);

  // Counts an input that the engine has just applied, and returns its cost in keys. The cost is
  // negative if the input shows that several earlier inputs were one held key.
  int count_input(const Engine& engine, Action action, Stroke stroke);

  std::optional<FinesseFault> judge(const Piece& locked, Spin spin) const;

 private:
  // A Path is the key sequence that brings a piece to a footprint, which identifies its columns and
  // outline.
  struct Path {
    int footprint;
    Keys keys;
  };
  using Paths = std::vector<Path>;
  Paths find_paths(Shape shape, ActionSet unbound) const;

  const Rules* rules_;
  // Copies share the paths, so that copying a Game is cheap.
  std::shared_ptr<const std::array<Paths, kShapes>> paths_by_shape_;

  Board board_at_spawn_{};
  Piece piece_at_spawn_;
  Gravity gravity_ = Gravity::Gradual;
  int keys_used_ = 0;

  // A run is a series of equal inputs with Stroke::Unknown, which could all be one held key.
  Action run_action_ = Action::Hold;
  int run_length_ = 0;
};

}  // namespace blocks
