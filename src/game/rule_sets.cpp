#include "game/rule_sets.hpp"

#include "base/text.hpp"
#include "game/league.hpp"
#include "game/nes.hpp"

namespace blocks {
namespace {

// This is Jstris's attack table. A mini T-spin sends as much as a clear without a spin.
Attacks standard_attacks(const Clear& clear, Ms /*time*/) {
  constexpr std::array kAttackByLines = {0, 0, 1, 2, 4};
  constexpr std::array kComboBonus = {0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
  constexpr int kMaxCombo = kComboBonus.size() - 1;
  constexpr int kPerfectClearAttack = 10;
  int rows = clear.spin == Spin::Full ? 2 * clear.lines : kAttackByLines[clear.lines];
  if (clear.perfect) rows = kPerfectClearAttack;
  if (clear.back_to_back) ++rows;
  return {rows + kComboBonus[std::min(clear.combo, kMaxCombo)]};
}

constexpr GameRules kStandardGameRules = {.attacks = standard_attacks};

std::vector<Rules> make_rule_sets() {
  std::vector<Rules> sets(rule_sets().begin(), rule_sets().end());
  for (Rules& rules : sets) rules.game = &kStandardGameRules;
  sets.push_back(league_rules(row_named(sets, "guideline")));
  sets.push_back(nes_rules(kStandardGameRules));
  return sets;
}

// Returns the old versions of the rule sets, which older replays and saved games still use. Each is
// defined by how it differs from the next version.
std::vector<Rules> old_rule_versions() {
  std::vector<Rules> versions;
  for (const char* name : {"modern", "guideline", "retro", "arcade"}) {
    // Version 1 had no limit on upward kicks.
    Rules rules = row_named(all_rule_sets(), name);
    rules.version = 1;
    rules.most_lifts = kMaxInt;
    versions.push_back(rules);
  }
  return versions;
}

}  // namespace

std::span<const Rules> all_rule_sets() {
  static const std::vector<Rules> sets = make_rule_sets();
  return sets;
}

const Rules* find_rules(std::string_view name, int version) {
  static const std::vector<Rules> old_versions = old_rule_versions();
  const Rules* current = find_row(all_rule_sets(), name);
  if (current != nullptr && current->version == version) return current;
  for (const Rules& rules : old_versions) {
    if (rules.name == name && rules.version == version) return &rules;
  }
  return nullptr;
}

const Rules& current_version_of(const Rules& rules) {
  return row_named(all_rule_sets(), rules.name);
}

}  // namespace blocks
