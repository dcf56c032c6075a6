#include "game/league.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace blocks {
namespace {

// SRS+ differs from SRS only in the I piece's quarter turns, whose kicks it makes symmetrical.
// clang-format off
constexpr KickTable::value_type kSrsPlusClockwiseI = {{
    {{{0, 0}, { 1, 0}, {-2, 0}, {-2, -1}, { 1,  2}}},
    {{{0, 0}, {-1, 0}, { 2, 0}, {-1,  2}, { 2, -1}}},
    {{{0, 0}, { 2, 0}, {-1, 0}, { 2,  1}, {-1, -2}}},
    {{{0, 0}, { 1, 0}, {-2, 0}, { 1, -2}, {-2,  1}}}}};
constexpr KickTable::value_type kSrsPlusCounterclockwiseI = {{
    {{{0, 0}, {-1, 0}, { 2, 0}, { 2, -1}, {-1,  2}}},
    {{{0, 0}, {-1, 0}, { 2, 0}, {-1, -2}, { 2,  1}}},
    {{{0, 0}, {-2, 0}, { 1, 0}, {-2,  1}, { 1, -2}}},
    {{{0, 0}, { 1, 0}, {-2, 0}, { 1,  2}, {-2, -1}}}}};
// clang-format on

RotationSystem srs_plus(RotationSystem srs) {
  srs.i_kicks.front() = kSrsPlusClockwiseI;
  srs.i_kicks.back() = kSrsPlusCounterclockwiseI;
  return srs;
}

// TETR.IO spawns a piece one row higher than the guideline does. That row is above the board, so it
// is used only when the stack is high enough for it to matter. After a clear, a piece is lifted
// until it fits, which is called a clutch.
Piece league_entry(const Rules& rules, const Board& board, Piece piece, const Chain& chain) {
  const bool stack_is_above_well = board[rules.spawn_rows - 1] != Board::value_type{};
  if (!stack_is_above_well) return piece;
  --piece.y;
  while (chain.clears > 0 && !fits(rules, board, piece)) --piece.y;
  return piece;
}

// Gravity starts at 1.2 rows a second. From two minutes on, it gains 0.21 each second, up to 20G.
int league_period_at(Ms time) {
  constexpr Ms kMargin = 120'000;
  constexpr std::int64_t kMinPeriod = 25;
  const std::int64_t rows_in_100000_seconds =
      120'000 + std::int64_t{21} * std::max(time - kMargin, 0);
  const std::int64_t units_in_100000_seconds = std::int64_t{100'000} * 1000 * kUnitsPerMs;
  return static_cast<int>(std::max(units_in_100000_seconds / rows_in_100000_seconds, kMinPeriod));
}

// In the modes that have levels, the guideline's speeds take over once they are faster.
int league_period(int level) {
  return std::min(fall_period(row_named(rule_sets(), "guideline"), level), league_period_at(0));
}

int league_points(const Clear& clear, int /*level_before*/, int level) {
  constexpr std::array<std::array<int, 5>, 3> kBySpinAndLines = {
      {{0, 100, 300, 500, 800}, {100, 200, 400, 800, 1600}, {400, 800, 1200, 1600, 2600}}};
  int points = kBySpinAndLines[static_cast<int>(clear.spin)][clear.lines];
  if (clear.back_to_back) points += points / 2;
  if (clear.perfect) points += 3500;
  return (points + 50 * clear.combo) * level;
}

// Attacks are worked out in thousandths of a row, and rounded down once, at the end.
constexpr int kOneRow = 1000;

// From three minutes on, every attack grows by 0.8% each second.
int with_margin_time(int thousandths, Ms time) {
  constexpr Ms kMargin = 180'000;
  constexpr std::int64_t kMillion = 1'000'000;
  const std::int64_t multiplier = kMillion + std::int64_t{8} * std::max(time - kMargin, 0);
  return static_cast<int>(thousandths * multiplier / (kMillion * kOneRow));
}

// A combo multiplies an attack. A single has nothing to multiply, so long combos have a minimum.
int with_combo(int rows, int combo) {
  if (rows == 0 && combo >= 2) return static_cast<int>(kOneRow * std::log1p(1.25 * combo));
  return rows * (kOneRow + combo * kOneRow / 4);
}

// A surge goes out in three parts. The clear's own attack follows, and then that of a perfect
// clear.
Attacks league_attacks(const Clear& clear, Ms time) {
  constexpr std::array kPlainAttack = {0, 0, 1, 2, 4};
  constexpr std::array kFullSpinAttack = {0, 2, 4, 6, 10};
  constexpr int kPerfectClearAttack = 5;

  const int charge = clear.broken_back_to_backs >= kMinSurge ? clear.broken_back_to_backs : 0;
  const int surge = with_margin_time(charge * kOneRow, time);
  const int third = (surge + 1) / 3;

  int base = clear.spin == Spin::Full ? kFullSpinAttack[clear.lines] : kPlainAttack[clear.lines];
  if (clear.back_to_back) ++base;
  int rows = with_margin_time(with_combo(base, clear.combo), time);
  const bool quad_or_spin = clear.lines == 4 || clear.spin != Spin::None;
  if (quad_or_spin && clear.garbage_lines > 0) ++rows;

  const int perfect = clear.perfect ? with_margin_time(kPerfectClearAttack * kOneRow, time) : 0;
  return {third, third, surge - 2 * third, rows, perfect};
}

// A soft drop covers at least three rows a second for each unit of SDF.
constexpr int kMaxSoftDropPeriod = 1000 * kUnitsPerMs / 3;

constexpr GameRules kLeagueGameRules = {.attacks = league_attacks,
                                        .garbage_delay = 333,
                                        .opener_pieces = 14,
                                        .period_at = league_period_at,
                                        .min_surge = kMinSurge,
                                        .max_soft_drop_period = kMaxSoftDropPeriod};

}  // namespace

Rules league_rules(const Rules& guideline) {
  static const RotationSystem rotation = srs_plus(*guideline.rotation);
  Rules rules = guideline;
  rules.name = "league";
  rules.version = 1;
  rules.about = "10 wide, like TETR.IO";
  rules.rotation = &rotation;
  rules.immobile_spin = Spin::Mini;
  rules.entry = league_entry;
  rules.lock_out = false;
  rules.period = league_period;
  rules.clear_points = league_points;
  rules.perfect_is_difficult = true;
  rules.game = &kLeagueGameRules;
  return rules;
}

}  // namespace blocks
