// The options of one TETR.IO game. Times are in frames, at 60 a second.
#pragma once

#include <string>

#include "base/error.hpp"
#include "base/json.hpp"
#include "engine.hpp"

namespace blocks::tetrio {

constexpr int kFrameRate = 60;

struct UnsupportedRule : Error {
  explicit UnsupportedRule(const std::string& rule) : Error(rule + " is not supported") {}
};

struct Handling {
  static constexpr double kInstantSoftDrop = 41;

  double das = 10;
  double arr = 2;
  double dcd = 0;
  double sdf = 6;
  // A hard drop is ignored just after a piece has locked by itself.
  bool safe_lock = false;
  // Releasing one direction restarts the DAS of the other.
  bool cancel_das = false;
  // A fast enough soft drop acts as 20G.
  bool soft_drop_is_20g = false;
  // Keys that are held down rotate or hold a piece as it spawns.
  bool initial_rotation = false;
  bool initial_hold = false;
};

// A Ramp is a value that grows by `increase` each second, once the frame `margin` has passed.
struct Ramp {
  double value = 0;
  double margin = 0;
  double increase = 0;

  void advance_to(int frame) {
    if (frame > margin) value += increase / kFrameRate;
  }
};

// The defaults are TETR.IO's own, since a file lists only the options that differ from them.
// A game has only one set of options, so they are grouped by topic and not packed.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding)
struct Options {
  int version = 19;
  std::int64_t seed = 0;
  Handling handling{};
  // The goal is 0 unless the game ends at a number of lines.
  int line_goal = 0;
  bool timed = false;

  // The first piece is never an S, a Z or an O.
  bool no_szo = false;
  bool allow_180 = false;
  // These are the spins that a rotation earns by leaving the piece unable to move.
  Spin immobile_t_spin = Spin::None;
  Spin immobile_other_spin = Spin::None;
  // Gravity is in rows a frame.
  Ramp gravity{.value = 0.02};
  bool gravity_is_20g = true;
  double lock_delay = 30;
  int lock_resets = 15;
  // After a clear, a piece that cannot spawn is lifted until it fits.
  bool clutch = true;
  bool lock_out = true;

  bool levels = false;
  double level_length = 1;
  double level_gravity_base = 0.8;

  bool has_garbage = false;
  Ramp multiplier{.value = 1};
  bool b2b_chaining = false;
  bool b2b_charging = false;
  int surge_after = 4;
  int surge_base = 0;
  int perfect_clear_attack = 10;
  int perfect_clear_b2b = 0;
  bool perfect_clear_earns_b2b_bonus = false;
  bool perfect_clear_b2b_adds = true;
  // A quad or a spin that clears garbage sends one more row.
  bool garbage_bonus = false;
  int opener_pieces = 0;

  int garbage_delay = 20;
  int garbage_cap = 8;
  // These are the chances that the hole moves between two attacks, and within one.
  double messiness_between = 1;
  double messiness_within = 0;
  bool cancelling_moves_hole = true;

  // This names an option that is set but is not simulated, if there is one. Such an option may
  // never take effect, so it is reported only if the game then fails to play back.
  std::string ignored_rule{};
};

// The rules of version 19 have changed over time, so they also depend on the file's ISO date, which
// may be empty. Throws an UnsupportedRule, or an Error if an option has an impossible value.
Options read_options(const json::Value& source, std::string_view date);

}  // namespace blocks::tetrio
