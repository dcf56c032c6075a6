// A PieceSummary holds the few facts about a played piece from which habits are worked out. It is
// small, so thousands can be kept, and making it takes no search.
#pragma once

#include <cstdint>

#include "coach/drop_position.hpp"
#include "coach/finding.hpp"

namespace blocks {

// A KeyWaste is the way in which a finesse fault spent its extra keys.
enum class KeyWaste : std::uint8_t {
  None,
  // The piece was tapped all the way to the wall.
  TapsToWall,
  // The piece was tapped across, where going to the wall and back is shorter.
  NoTapBack,
  ThreeRotations,
  // The piece was rotated twice, where one 180 would do.
  TwoRotations,
  // The piece was moved or rotated one way, and then back.
  Correction,
  Other,
};

struct PieceSummary {
  int number = 0;
  int round = 0;
  DropPosition position{};
  Clear clear{};
  int level = 0;
  int attack = 0;
  int points = 0;

  // These three times add up to the piece's time in play. Thinking lasts until the first key,
  // moving until the last hold, shift or rotation, and dropping until the lock.
  Ms thinking_time = 0;
  Ms moving_time = 0;
  Ms dropping_time = 0;
  Ms longest_wait = 0;

  // A piece that was soft dropped and then steered has no extra keys, since finesse is about
  // steering from above. The time of the extra keys is a part of `moving_time`.
  int extra_keys = 0;
  Ms extra_key_time = 0;
  KeyWaste waste = KeyWaste::None;

  bool used_hold = false;
  bool used_soft_drop = false;
  bool used_hard_drop = false;
  // The piece was shifted or rotated after a soft drop, or it made a spin.
  bool tucked = false;
  // The piece covered a hole and had no flat fit, while the piece that hold offered had one.
  bool needed_hold = false;

  // The stack and the incoming garbage left room to build an attack.
  bool safe = false;
  // The latest clear before this piece was a quad or a spin.
  bool after_difficult_clear = false;
  // This many rows of garbage were in the well when the piece spawned.
  int garbage_rows = 0;
  // A perfect clear followed soon. HabitTally sets this when it sees that clear.
  bool led_to_perfect_clear = false;

  Shape shape() const { return position.shape; }
  Ms duration() const { return thinking_time + moving_time + dropping_time; }
};

PieceSummary summary_of(const PlayedPiece& played);

}  // namespace blocks
