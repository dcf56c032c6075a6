#include "input/bindings.hpp"

#include <algorithm>

namespace blocks {
namespace {

bool in_use(Slot slot, bool two_players) {
  return !action_for(slot.command) || (slot.set != KeySet::Solo) == two_players;
}

}  // namespace

std::vector<KeyCode>& Bindings::operator[](Slot slot) {
  return keys_[static_cast<int>(slot.set)][static_cast<int>(slot.command)];
}

const std::vector<KeyCode>& Bindings::operator[](Slot slot) const {
  return keys_[static_cast<int>(slot.set)][static_cast<int>(slot.command)];
}

// A symbol such as '?' goes by what was typed. But Shift may itself be bound and held, so any other
// key goes by its place.
std::optional<Slot> Bindings::find(const Key& key, bool two_players) const {
  if (key.text != 0 && code_for(key.text) != key.code) {
    if (const auto slot = holder(code_for(key.text), two_players, std::nullopt)) return slot;
  }
  return holder(key.code, two_players, std::nullopt);
}

std::optional<Slot> Bindings::conflict(Slot slot, KeyCode code) const {
  for (const bool two_players : {false, true}) {
    if (!in_use(slot, two_players)) continue;
    if (const auto other = holder(code, two_players, slot)) return other;
  }
  return std::nullopt;
}

std::string Bindings::label(Command command, KeySet set) const {
  const std::vector<KeyCode>& codes = (*this)[{set, command}];
  return codes.empty() ? "-" : key_label(codes.front());
}

std::optional<Slot> Bindings::holder(KeyCode code, bool two_players,
                                     std::optional<Slot> except) const {
  for (const KeySet set : {KeySet::Solo, KeySet::First, KeySet::Second}) {
    for (int command = 0; command < kCommands; ++command) {
      const Slot slot{set, static_cast<Command>(command)};
      if (!in_use(slot, two_players) || slot == except) continue;
      const std::vector<KeyCode>& codes = (*this)[slot];
      if (std::find(codes.begin(), codes.end(), code) != codes.end()) return slot;
    }
  }
  return std::nullopt;
}

}  // namespace blocks
