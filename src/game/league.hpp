// The league rule set, which follows the Tetra League of TETR.IO. docs/league.md describes it.
#pragma once

#include "game/rule_sets.hpp"

namespace blocks {

// A back-to-back count of at least this is a charge, which is sent as a surge when the chain
// breaks.
constexpr int kMinSurge = 4;

// Returns the league rules, which are defined by how they differ from the guideline rules.
Rules league_rules(const Rules& guideline);

}  // namespace blocks
