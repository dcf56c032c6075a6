// A person at this keyboard: their presses, and the repeats of the keys that they hold.
#pragma once

#include "input/handling.hpp"
#include "live/player.hpp"
#include "store/settings.hpp"

namespace blocks {

class KeyboardPlayer : public Player {
 public:
  // It follows changes to the keyboard and the settings, which must outlive it.
  KeyboardPlayer(KeySet keys, const Keyboard& keyboard, const Settings& settings)
      : keys_(keys), keyboard_(keyboard), settings_(settings) {}

  void key(const Keystroke& key, const Controls& controls) override;
  void play(const Controls& controls) override;
  Ms due() const override { return handling_.due(); }
  void stand_by() override { handling_ = {}; }
  std::optional<KeySet> key_set() const override { return keys_; }

 private:
  RepeatRates rates() const { return {settings_.das, settings_.arr, settings_.soft_drop}; }

  KeySet keys_;
  const Keyboard& keyboard_;
  const Settings& settings_;
  Handling handling_;
  TapFilter drops_;
};

}  // namespace blocks
