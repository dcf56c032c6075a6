#include "screens/key_prompt.hpp"

#include <algorithm>

namespace blocks {
namespace {

// Returns the command's name for use in a sentence, such as "hold" or "player 2's hold".
std::string command_text(const Setting& setting) {
  constexpr std::array<std::string_view, 3> kOwners = {"", "player 1's ", "player 2's "};
  return std::string(kOwners[static_cast<int>(setting.binding.set)]) + std::string(setting.help);
}

}  // namespace

KeyPrompt::KeyPrompt(SettingsStore& store, std::vector<const Setting*> settings, Effect effect)
    : store_(store),
      settings_(std::move(settings)),
      effect_(effect),
      original_bindings_(store.get().bindings) {}

void KeyPrompt::handle_key(const Keystroke& key) {
  if (key.code == 0 || is_modifier(key.code) || key.type == KeyEventType::Repeat) return;
  if (key.code == keys::kEscape) {
    go_to(settings_.size());
  } else if (asks_for_several() && tab_direction(key) > 0) {
    go_to(index_ + 1);
  } else if (asks_for_several() && tab_direction(key) < 0) {
    if (index_ > 0) go_to(index_ - 1);
  } else {
    const bool is_ascii_text = key.text != 0 && key.text < 0x80;
    answer(is_ascii_text ? key_code_for(key.text) : key.code);
  }
}

// A modifier is bound on its release, because until then it may be part of a key combination.
void KeyPrompt::handle_raw_key(const Keystroke& key) {
  if (key.type == KeyEventType::Press) last_pressed_key_ = key.code;
  if (key.type == KeyEventType::Release && is_modifier(key.code) && key.code == last_pressed_key_)
    answer(key.code);
}

std::string KeyPrompt::question() const {
  const Bindings& bindings = store_.get().bindings;
  if (const auto owner = bindings.find_conflict(setting().binding, conflicting_key_)) {
    return in_quotes(key_name(conflicting_key_)) + " is the key for " +
           command_text(setting_for(*owner)) + ". Press it again to move it here.";
  }
  if (effect_ == Effect::AddOrRemove)
    return "Press another key for " + command_text(setting()) + ", or one of its keys to remove.";
  std::string text = "Press the key for " + command_text(setting()) + ".";
  if (asks_for_several())
    text += " (" + std::to_string(index_ + 1) + " of " + std::to_string(settings_.size()) + ")";
  return text;
}

TextRows KeyPrompt::key_hints() const {
  if (!asks_for_several()) return {escape_key_row("cancel")};
  return {key_row("tab", "skip"), escape_key_row("stop"), key_row("shift+tab", "previous")};
}

std::string KeyPrompt::warning() const {
  std::string commands;
  for (const Setting& other : setting_table()) {
    const bool lost_last_key = other.kind == Setting::Kind::KeyList &&
                               store_.get().bindings[other.binding].empty() &&
                               !original_bindings_[other.binding].empty();
    if (lost_last_key) commands += (commands.empty() ? "" : " or ") + command_text(other);
  }
  return commands.empty() ? "" : "There is now no key for " + commands + ".";
}

bool KeyPrompt::will_ask_for(Binding binding) const {
  for (std::size_t i = index_; i < settings_.size(); ++i) {
    if (settings_[i]->binding == binding) return true;
  }
  return false;
}

void KeyPrompt::go_to(std::size_t index) {
  index_ = index;
  conflicting_key_ = 0;
}

void KeyPrompt::answer(KeyCode code) {
  const Binding binding = setting().binding;
  Settings changed = store_.get();
  const std::optional<Binding> owner = changed.bindings.find_conflict(binding, code);
  if (owner && !will_ask_for(*owner) && code != conflicting_key_) {
    conflicting_key_ = code;
    return;
  }
  changed.bindings[binding] = keys_with(code);
  changed.bindings.claim_keys(binding);
  store_.change(changed);
  go_to(index_ + 1);
}

// Returns the keys that the current setting has once the player has answered with `code`.
std::vector<KeyCode> KeyPrompt::keys_with(KeyCode code) const {
  std::vector<KeyCode> codes = store_.get().bindings[setting().binding];
  const bool was_bound = std::erase(codes, code) > 0;
  if (effect_ == Effect::AddOrRemove && was_bound) return codes;
  // The old keys stay beside a modifier, for the terminals that do not report it.
  if (effect_ == Effect::Replace && !is_modifier(code)) codes.clear();
  codes.insert(codes.begin(), code);
  codes.resize(std::min(codes.size(), Bindings::kMaxKeysPerCommand));
  return codes;
}

std::string key_list_text(const std::vector<KeyCode>& codes) {
  std::string text;
  for (const KeyCode code : codes) {
    if (!text.empty()) text += "  ";
    text += code == keys::kSpace ? key_name(code) : key_label(code);
  }
  return text.empty() ? "none" : text;
}

}  // namespace blocks
