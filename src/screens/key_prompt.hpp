// Asks the player to press a key for each of a list of key settings in turn.
#pragma once

#include "store/settings_store.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Each answer is saved at once.
class KeyPrompt {
 public:
  enum class Effect { Replace, AddOrRemove };

  KeyPrompt(SettingsStore& store, std::vector<const Setting*> settings, Effect effect);

  // These two take the same keys as Screen::on_key() and Screen::on_raw_key().
  void handle_key(const Keystroke& key);
  void handle_raw_key(const Keystroke& key);

  bool done() const { return index_ == settings_.size(); }
  // These two must not be called once the prompt is done.
  const Setting& setting() const { return *settings_[index_]; }
  std::string question() const;

  TextRows key_hints() const;
  // Names the commands that have lost their last key to an answer. Returns "" if there are none.
  std::string warning() const;

 private:
  bool asks_for_several() const { return settings_.size() > 1; }
  bool will_ask_for(Binding binding) const;
  void go_to(std::size_t index);
  void answer(KeyCode code);
  std::vector<KeyCode> keys_with(KeyCode code) const;

  SettingsStore& store_;
  std::vector<const Setting*> settings_;
  Effect effect_;
  Bindings original_bindings_;
  std::size_t index_ = 0;
  KeyCode last_pressed_key_ = 0;
  // This key is bound to another command. A second press of it moves it to the current setting.
  KeyCode conflicting_key_ = 0;
};

// Returns the keys as the settings screen shows them, such as "←  a" or "none".
std::string key_list_text(const std::vector<KeyCode>& codes);

}  // namespace blocks
