#include "formats/tetrio_scoring.hpp"

#include <cmath>

#include "base/text.hpp"

namespace blocks::tetrio {
namespace {

// No real attack comes near the limit, which keeps a hostile multiplier from overflowing an int.
int whole_rows(double attack) {
  constexpr double kMaxAttack = 10'000;
  return static_cast<int>(std::min(attack, kMaxAttack));
}

double back_to_back_bonus(const Options& options, int back_to_back) {
  if (!options.b2b_chaining) return 1;
  const double level = std::log1p(0.8 * (back_to_back - 1));
  const double fraction = level - std::floor(level);
  return 1 + std::floor(level) + (back_to_back > 2 ? (1 + fraction) / 3 : 0);
}

double with_combo(double attack, int combo) {
  attack *= 1 + 0.25 * (combo - 1);
  return combo >= 3 ? std::max(attack, std::log1p(1.25 * (combo - 1))) : attack;
}

int back_to_back_gain(const Options& options, bool difficult, bool perfect) {
  const int gain = difficult ? 1 : 0;
  if (!perfect) return gain;
  return options.perfect_clear_b2b_adds ? gain + options.perfect_clear_b2b
                                        : std::max(gain, options.perfect_clear_b2b);
}

void advance_level(const Options& options, int lines, Totals& totals) {
  totals.lines_in_level += lines;
  while (true) {
    const int needed = static_cast<int>(std::ceil(totals.level * options.level_length * 5));
    if (needed == 0 || totals.lines_in_level < needed) return;
    totals.lines_in_level -= needed;
    ++totals.level;
  }
}

// The league rules score as TETR.IO does.
std::int64_t points_for(Clear clear, bool back_to_back, const Totals& totals) {
  clear.back_to_back = back_to_back;
  clear.combo = std::max(totals.combo - 1, 0);
  const int points = row_named(all_rule_sets(), "league").clear_points(clear, 1, 1);
  return std::int64_t{points} * totals.level;
}

}  // namespace

Attacks score_lock(const Options& options, double multiplier, const Clear& clear, Totals& totals) {
  ++totals.pieces;
  ++totals.locks[static_cast<int>(clear.spin)][clear.lines];
  if (clear.lines == 0) {
    totals.combo = 0;
    totals.score += points_for(clear, false, totals);
    return {};
  }

  const bool difficult = clear.lines == 4 || clear.spin != Spin::None;
  const int gain = back_to_back_gain(options, difficult, clear.perfect);
  int surge = 0;
  if (gain == 0 && options.b2b_charging && totals.back_to_back > options.surge_after)
    surge =
        whole_rows((totals.back_to_back - options.surge_after + options.surge_base) * multiplier);
  totals.back_to_back = gain > 0 ? totals.back_to_back + gain : 0;
  const bool back_to_back = totals.back_to_back > 1;

  ++totals.combo;
  totals.top_combo = std::max(totals.top_combo, totals.combo);
  totals.top_back_to_back = std::max(totals.top_back_to_back, totals.back_to_back);
  totals.lines += clear.lines;
  totals.garbage_lines += clear.garbage_lines;
  if (clear.perfect) ++totals.perfect_clears;
  if (options.levels) advance_level(options, clear.lines, totals);
  totals.score += points_for(clear, back_to_back, totals);
  if (!options.has_garbage) return {};

  constexpr std::array kPlainAttack = {0, 0, 1, 2, 4};
  constexpr std::array kFullSpinAttack = {0, 2, 4, 6, 10};
  double base = clear.spin == Spin::Full ? kFullSpinAttack[clear.lines] : kPlainAttack[clear.lines];
  if (back_to_back && (difficult || options.perfect_clear_earns_b2b_bonus))
    base += back_to_back_bonus(options, totals.back_to_back);
  int rows = whole_rows(with_combo(base, totals.combo) * multiplier);
  if (options.garbage_bonus && difficult && clear.garbage_lines > 0) ++rows;

  const int third = (surge + 1) / 3;
  const int perfect = clear.perfect ? whole_rows(options.perfect_clear_attack * multiplier) : 0;
  return {third, third, surge - 2 * third, rows, perfect};
}

double level_gravity(const Options& options, int level) {
  // The formula would reach a time of 0 at a level that no player gets to.
  constexpr double kLeast = 1e-9;
  const double base = std::max(options.level_gravity_base - 0.007 * (level - 1), kLeast);
  const double seconds_a_row = std::max(std::pow(base, level - 1), kLeast);
  return 1.0 / kFrameRate / seconds_a_row;
}

}  // namespace blocks::tetrio
