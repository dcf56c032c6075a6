#include "input/bindings.hpp"

#include <algorithm>

namespace blocks {
namespace {

bool in_use(Binding binding, bool two_players) {
  return !action_for(binding.command) || (binding.set != KeySet::Solo) == two_players;
}

}  // namespace

std::vector<KeyCode>& Bindings::operator[](Binding binding) {
  return keys_[static_cast<int>(binding.set)][static_cast<int>(binding.command)];
}

const std::vector<KeyCode>& Bindings::operator[](Binding binding) const {
  return keys_[static_cast<int>(binding.set)][static_cast<int>(binding.command)];
}

// A symbol such as '?' goes by what was typed. But Shift may itself be bound and held, so any other
// key goes by its place: in its own layout first, and then in a US one.
std::optional<Binding> Bindings::find(const Key& key, bool two_players) const {
  if (key.text != 0 && code_for(key.text) != key.code) {
    if (const auto binding = holder(code_for(key.text), two_players, std::nullopt)) return binding;
  }
  const std::optional<Binding> typed = holder(key.code, two_players, std::nullopt);
  return typed || key.base == 0 ? typed : holder(key.base, two_players, std::nullopt);
}

std::optional<Binding> Bindings::conflict(Binding binding, KeyCode code) const {
  for (const bool two_players : {false, true}) {
    if (!in_use(binding, two_players)) continue;
    if (const auto other = holder(code, two_players, binding)) return other;
  }
  return std::nullopt;
}

void Bindings::claim_keys(Binding binding) {
  for (const KeyCode code : (*this)[binding]) {
    while (const auto other = conflict(binding, code)) std::erase((*this)[*other], code);
  }
}

Bindings Bindings::usable_in_terminal(bool releases) const {
  Bindings left = *this;
  for (auto& set : left.keys_) {
    for (std::vector<KeyCode>& codes : set) {
      if (!releases) std::erase_if(codes, is_modifier);
    }
  }
  return left;
}

// A held direction goes to the wall too.
ActionSet Bindings::unbound(KeySet set, bool releases) const {
  const auto has = [&](Action action) {
    const std::vector<KeyCode>& codes = (*this)[{set, command_for(action)}];
    return releases ? !codes.empty() : !std::all_of(codes.begin(), codes.end(), is_modifier);
  };
  ActionSet actions;
  for (const Action action : kShiftsAndRotations) {
    const bool by_holding = (action == Action::LeftWall && has(Action::Left)) ||
                            (action == Action::RightWall && has(Action::Right));
    if (!has(action) && !by_holding) actions.add(action);
  }
  return actions;
}

ActionSet Bindings::unbound_in_solo(bool releases) const {
  ActionSet actions = unbound(KeySet::Solo, releases);
  for (const Action action : {Action::Hold, Action::SoftDrop}) {
    if (label(command_for(action)).empty()) actions.add(action);
  }
  return actions;
}

std::string Bindings::label(Command command, KeySet set) const {
  const std::vector<KeyCode>& codes = (*this)[{set, command}];
  return codes.empty() ? "" : key_label(codes.front());
}

std::optional<Binding> Bindings::holder(KeyCode code, bool two_players,
                                        std::optional<Binding> except) const {
  for (const KeySet set : {KeySet::Solo, KeySet::First, KeySet::Second}) {
    for (int command = 0; command < kCommands; ++command) {
      const Binding binding{set, static_cast<Command>(command)};
      if (!in_use(binding, two_players) || binding == except) continue;
      const std::vector<KeyCode>& codes = (*this)[binding];
      if (std::find(codes.begin(), codes.end(), code) != codes.end()) return binding;
    }
  }
  return std::nullopt;
}

}  // namespace blocks
