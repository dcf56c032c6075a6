// The list of every rule set, and the rules that a Game applies around the engine.
#pragma once

#include "base/text.hpp"
#include "engine.hpp"
#include "game/setup.hpp"

namespace blocks {

// One clear can make several attacks. Each is a number of rows, and has a hole of its own.
using Attacks = std::array<int, 5>;

// GameRules are the part of a rule set that needs an opponent or a clock. `Rules::game` points
// here.
struct GameRules {
  // Returns the attacks of a lock that clears lines, at a time in the round.
  Attacks (*attacks)(const Clear& clear, Ms time) = nullptr;
  // Garbage waits this long before it can rise, and at most `garbage_cap` rows rise at one lock.
  Ms garbage_delay = 500;
  int garbage_cap = 8;
  // During this many first pieces, an attack can cancel twice its rows.
  int opener_pieces = 0;
  // If pieces fall faster as a round of versus goes on, this returns their fall period.
  int (*period_at)(Ms time) = nullptr;
  // A back-to-back count of at least this is a charge, which is sent when the chain breaks.
  int min_surge = kMaxInt;
  // A held soft drop multiplies gravity, but counts a longer fall period than this as this.
  int max_soft_drop_period = kMaxInt;

  int frames_in_10000_seconds = kFramesPerSecond * 10'000;
  // With `buttons`, a NesConsole moves the piece, by which buttons are down on each frame.
  bool buttons = false;
  int max_start_level = kMaxStartLevel;
};

// Returns the engine's rule sets, each with its GameRules, and then league and nes. The first is
// the default.
std::span<const Rules> all_rule_sets();

// Looks up a rule set by name and version, and returns null if there is none. This also finds the
// old versions that older replays and saved games use.
const Rules* find_rules(std::string_view name, int version);

const Rules& current_version_of(const Rules& rules);

inline bool all_pieces_spin(const Rules& rules) { return rules.immobile_spin != Spin::None; }

}  // namespace blocks
