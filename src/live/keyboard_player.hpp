// The player for a person at this keyboard. It turns keys into actions, and applies the handling
// settings: DAS and ARR, initial rotation and hold (IRS/IHS), and the guards against misdrops.
#pragma once

#include "input/auto_repeat.hpp"
#include "live/player.hpp"
#include "profile/settings.hpp"

namespace blocks {

class KeyboardPlayer : public Player {
 public:
  // The player sees later changes to the keyboard and the settings, so both must outlive it.
  KeyboardPlayer(KeySet key_set, const Keyboard& keyboard, const Settings& settings)
      : key_set_(key_set), keyboard_(keyboard), settings_(settings) {}

  void on_key(const Keystroke& key, const SideControls& controls) override;
  void play(const SideControls& controls) override;
  void on_event(const Event& event, Ms now) override;
  Ms next_action_time() const override { return auto_repeat_.next_repeat_time(); }
  void pause() override;
  std::optional<KeySet> key_set() const override { return key_set_; }

 private:
  static constexpr Ms kLongAgo = -kNoTime;

  RepeatRates repeat_rates(const SideControls& controls) const;
  bool accept_hard_drop(const Keystroke& key, const SideControls& controls);
  void press(Action action, Stroke stroke, const SideControls& controls);
  void start_das_cut(Ms now);
  void charge_keys_already_down(const SideControls& controls);
  void apply_initial_actions(const SideControls& controls);
  void apply_repeats(const SideControls& controls);
  Action adjust_for_gaps(Action action, const Engine& engine) const;

  KeySet key_set_;
  const Keyboard& keyboard_;
  const Settings& settings_;
  AutoRepeat auto_repeat_;
  TapFilter tap_filter_;
  BounceFilter bounce_filter_;
  // The usable keys depend on whether the terminal reports releases. This is whether it did when
  // the unbound actions were last sent to the match.
  std::optional<bool> reported_releases_;
  bool started_ = false;
  bool initial_actions_pending_ = false;
  // This is the time at which the last piece locked, if it locked without a hard drop.
  Ms auto_lock_time_ = kLongAgo;
};

}  // namespace blocks
