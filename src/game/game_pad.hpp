// A GamePad turns inputs, which can come at any time, into the buttons that are down on each frame.
//
// A frame sees at most one change of each button, and further changes wait for later frames. So no
// press is lost when several arrive together, as they can over SSH.
#pragma once

#include <vector>

#include "game/finesse.hpp"

namespace blocks {

// These are the actions that have a button.
inline constexpr std::array kButtons = {Action::Left, Action::Right, Action::SoftDrop,
                                        Action::Clockwise, Action::Counterclockwise};

class GamePad {
 public:
  // Down must be held for this many frames to move a piece, so a tap of Down lasts that long.
  static constexpr int kFramesToSoftDrop = 3;

  // Any stroke but ButtonDown and ButtonUp is a tap. Returns false if the input changes nothing.
  bool apply(Action button, Stroke stroke);

  // Returns whether the player holds a button, whether or not a frame has seen it yet.
  bool is_held(Action button) const { return held_.has(button); }
  // Returns whether there are changes that no frame has seen yet.
  bool has_backlog() const { return !changes_.empty(); }

  void next_frame();
  // Makes the waiting changes at once, without a frame seeing each of them.
  void skip_backlog();

  // These describe the current frame.
  bool is_down(Action button) const { return down_.has(button); }
  bool just_pressed(Action button) const { return down_.has(button) && !down_before_.has(button); }

 private:
  struct Change {
    Action button;
    bool down;
  };

  void tap(Action button);

  std::vector<Change> changes_;
  ActionSet held_;
  ActionSet down_;
  ActionSet down_before_;
};

}  // namespace blocks
