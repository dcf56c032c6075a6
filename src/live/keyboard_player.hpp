// A person at this keyboard: their presses, the repeats of the keys that they hold, and the guards
// against hard drops that they did not mean.
#pragma once

#include "input/handling.hpp"
#include "live/player.hpp"
#include "profile/settings.hpp"

namespace blocks {

class KeyboardPlayer : public Player {
 public:
  // It follows changes to the keyboard and the settings, which must outlive it.
  KeyboardPlayer(KeySet keys, const Keyboard& keyboard, const Settings& settings)
      : keys_(keys), keyboard_(keyboard), settings_(settings) {}

  void key(const Keystroke& key, const Controls& controls) override;
  void play(const Controls& controls) override;
  void on_event(const Event& event, Ms now) override;
  Ms due() const override { return handling_.due(); }
  void pause() override;
  std::optional<KeySet> key_set() const override { return keys_; }

 private:
  RepeatRates rates(const Controls& controls) const;
  std::optional<Action> action_of(const Key& key) const;
  bool meant(const Keystroke& drop, const Controls& controls);
  void press(Action action, Stroke stroke, const Controls& controls);
  void take_up_held_keys(const Controls& controls);
  void apply_held_turns(const Controls& controls);
  Action into_gaps(Action shift, const Engine& engine) const;

  KeySet keys_;
  const Keyboard& keyboard_;
  const Settings& settings_;
  Handling handling_;
  TapFilter taps_;
  BounceFilter bounces_;
  std::optional<bool> told_with_;  // releases or not, when the match last heard which keys it lacks
  bool seated_ = false;            // it has had its first turn
  bool turns_waiting_ = false;     // held turn and hold keys are to act on the piece
  Ms locked_itself_ = -kNoTime;    // when a piece last did
};

}  // namespace blocks
