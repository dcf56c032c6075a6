// The nes rule set, which follows the NTSC version of Nintendo's Tetris for the NES, frame for
// frame. docs/nes.md describes it.
#pragma once

#include "game/game_pad.hpp"
#include "game/rule_sets.hpp"

namespace blocks {

// The NES has no versus mode, so its attack and garbage are taken from `standard`.
Rules nes_rules(const GameRules& standard);

int nes_frames_per_row(int level);

// A NesConsole moves an Engine's piece as the NES does: it applies DAS, soft drop, gravity and
// the delays between pieces to the buttons of a GamePad.
class NesConsole {
 public:
  // The line clear delay depends on the NES's frame counter, which starts at `counter`.
  NesConsole(int counter, bool gravity) : counter_(counter), gravity_(gravity) {}

  GamePad& pad() { return pad_; }
  const GamePad& pad() const { return pad_; }

  // Runs one frame. After a lock, the caller spawns the next piece once frames_to_spawn() is 0.
  Outcome step(Engine& engine);
  int frames_to_spawn() const { return frames_to_spawn_; }

  bool has_gravity() const { return gravity_; }
  // Returns in how many frames gravity next moves the piece, counting the frame in which it does.
  int frames_to_fall(int level) const;

 private:
  void shift(Engine& engine);
  void rotate(Engine& engine) const;
  bool soft_drop_due();
  Outcome lock(Engine& engine);

  GamePad pad_;
  int counter_;
  bool gravity_;
  int frames_to_spawn_ = 0;
  // The first piece waits this many frames before it falls, unless Down is pressed.
  int first_piece_delay_ = 96;
  // The DAS charge carries over from one piece to the next.
  int das_ = 0;
  int frames_since_fall_ = 0;
  // The soft drop timer is 0 while there is no soft drop.
  int soft_drop_timer_ = 0;
  int soft_drop_rows_ = 0;
};

}  // namespace blocks
