#include "input/bindings.hpp"

#include <algorithm>

namespace blocks {
namespace {

bool is_active(Binding binding, bool two_players) {
  const bool moves_piece = action_for(binding.command).has_value();
  if (!moves_piece) return true;
  return two_players ? binding.set != KeySet::Solo : binding.set == KeySet::Solo;
}

}  // namespace

std::vector<KeyCode>& Bindings::operator[](Binding binding) {
  return keys_[static_cast<int>(binding.set)][static_cast<int>(binding.command)];
}

const std::vector<KeyCode>& Bindings::operator[](Binding binding) const {
  return keys_[static_cast<int>(binding.set)][static_cast<int>(binding.command)];
}

// A shifted symbol such as '?' is looked up first by the character that was typed. Shift may itself
// be bound and held down, so the unshifted key is tried next, and then the key in the same position
// on a US keyboard.
std::optional<Binding> Bindings::find(const Key& key, bool two_players) const {
  if (key.text != 0 && key_code_for(key.text) != key.code) {
    if (const auto binding = find_code(key_code_for(key.text), two_players)) return binding;
  }
  if (const auto binding = find_code(key.code, two_players)) return binding;
  if (key.us_layout_code == 0) return std::nullopt;
  return find_code(key.us_layout_code, two_players);
}

std::optional<Action> Bindings::action_of(const Key& key, KeySet set) const {
  const bool two_players = set != KeySet::Solo;
  const std::optional<Binding> binding = find(key, two_players);
  if (!binding || binding->set != set) return std::nullopt;
  return action_for(binding->command);
}

std::optional<Binding> Bindings::find_conflict(Binding binding, KeyCode code) const {
  for (const bool two_players : {false, true}) {
    if (!is_active(binding, two_players)) continue;
    if (const auto other = find_code(code, two_players, binding)) return other;
  }
  return std::nullopt;
}

void Bindings::claim_keys(Binding binding) {
  for (const KeyCode code : (*this)[binding]) {
    while (const auto other = find_conflict(binding, code)) std::erase((*this)[*other], code);
  }
}

Bindings Bindings::usable_in_terminal(bool reports_releases) const {
  if (reports_releases) return *this;
  Bindings usable = *this;
  for (auto& set : usable.keys_) {
    for (std::vector<KeyCode>& codes : set) std::erase_if(codes, is_modifier);
  }
  return usable;
}

ActionSet Bindings::unbound(KeySet set) const {
  const auto has_key = [&](Action action) { return !(*this)[{set, command_for(action)}].empty(); };
  ActionSet actions;
  for (const Action action : kShiftsAndRotations) {
    // A move to the wall needs no key of its own, because holding the direction does the same.
    const bool possible_by_holding = (action == Action::LeftWall && has_key(Action::Left)) ||
                                     (action == Action::RightWall && has_key(Action::Right));
    if (!has_key(action) && !possible_by_holding) actions.add(action);
  }
  return actions;
}

ActionSet Bindings::unbound_for_hints() const {
  ActionSet actions = unbound(KeySet::Solo);
  for (const Action action : {Action::Hold, Action::SoftDrop}) {
    if (label(command_for(action)).empty()) actions.add(action);
  }
  return actions;
}

std::string Bindings::label(Command command, KeySet set) const {
  const std::vector<KeyCode>& codes = (*this)[{set, command}];
  return codes.empty() ? "" : key_label(codes.front());
}

std::optional<Binding> Bindings::find_code(KeyCode code, bool two_players,
                                           std::optional<Binding> ignored) const {
  for (const KeySet set : {KeySet::Solo, KeySet::Player1, KeySet::Player2}) {
    for (int command = 0; command < kCommandCount; ++command) {
      const Binding binding{set, static_cast<Command>(command)};
      if (!is_active(binding, two_players) || binding == ignored) continue;
      const std::vector<KeyCode>& codes = (*this)[binding];
      if (std::find(codes.begin(), codes.end(), code) != codes.end()) return binding;
    }
  }
  return std::nullopt;
}

}  // namespace blocks
