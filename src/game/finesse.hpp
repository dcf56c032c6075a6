// Finesse: was a piece placed with as few keys as it could have been?
//
// A tap, a move to the wall and a turn cost one key each, and the hard drop is free. The minimum
// comes from a search of the empty well. A piece is judged only if it was not soft-dropped and the
// minimal keys would have worked on the real stack, so tucks and spins never count against anyone.
#pragma once

#include <vector>

#include "engine.hpp"

namespace blocks {

using Keys = std::vector<Action>;

// How an input came about. A terminal without key releases cannot tell a press from a repeat.
enum class Stroke : std::uint8_t { Press, Repeat, Either };

// True for a shift or a turn, which changes nothing but where the piece is.
constexpr bool steers(Action action) {
  return action != Action::SoftDrop && action != Action::Floor && action != Action::HardDrop &&
         action != Action::Hold;
}

struct Fault {
  int used = 0;
  Keys shorter;
};

class Finesse {
 public:
  explicit Finesse(const Rules& rules);

  // The fewest keys that bring a new piece over the same cells in an empty well.
  const Keys& shortest(const Piece& piece) const;

  void begin(const Engine& engine);  // a piece has entered, from the queue or from hold

  // Notes an input that has just been applied, and returns the keys it cost. That is negative when
  // it shows that earlier ones were a single held key.
  int count(const Engine& engine, Action action, Stroke stroke);

  std::optional<Fault> judge(const Piece& locked) const;

 private:
  struct Entry {
    int footprint;
    Keys keys;
  };
  void search(Shape shape);

  const Rules* rules_;
  std::array<std::vector<Entry>, kShapes> table_;

  Board board_{};  // as the piece found it
  Piece entered_;
  Gravity gravity_ = Gravity::Gradual;
  int used_ = 0;
  bool soft_dropped_ = false;
  Action run_action_ = Action::Hold;  // the latest run of inputs that could all be one held key
  int run_length_ = 0;
};

}  // namespace blocks
