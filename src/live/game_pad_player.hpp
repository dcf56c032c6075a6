// The player for a person at this keyboard, under rules with buttons. Those rules have their own
// DAS and soft drop, so the handling settings do not apply.
//
// The player keeps no record of the buttons. It compares the keyboard with the game's GamePad and
// sends the differences, so no pause, undo, resume or new round can leave a button stuck.
#pragma once

#include "input/keyboard.hpp"
#include "live/player.hpp"

namespace blocks {

class GamePadPlayer : public Player {
 public:
  // The player sees later changes to the keyboard and the bindings, so both must outlive it.
  GamePadPlayer(KeySet key_set, const Keyboard& keyboard, const Bindings& bindings)
      : key_set_(key_set), keyboard_(keyboard), bindings_(bindings) {}

  void on_key(const Keystroke& key, const SideControls& controls) override;
  void play(const SideControls& controls) override;
  // Keys can change while the clock is stopped, so the player acts before the next frame runs.
  Ms next_action_time() const override { return paused_ ? -kNoTime : kNoTime; }
  void pause() override { paused_ = true; }
  std::optional<KeySet> key_set() const override { return key_set_; }

 private:
  ActionSet actions_held() const;

  KeySet key_set_;
  const Keyboard& keyboard_;
  const Bindings& bindings_;
  bool paused_ = true;
};

}  // namespace blocks
