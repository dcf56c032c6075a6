#include "game/strength.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace blocks {
namespace {

constexpr Strength kWeakest = {.pace = 20, .attack = 1};
constexpr Strength kStrongest = {.pace = 600, .attack = 3000};

// Ranked TETR.IO players place about 1.15 pieces a second at 22 attack a minute, and 1.56 at 42.
// Both are close to this number times the square root of the attack.
constexpr double kTypicalPaceAtOneAttack = 0.243;

int rounded_within(double value, int min, int max) {
  return static_cast<int>(std::lround(std::clamp<double>(value, min, max)));
}

// `unit` is 10 for one decimal place, and 100 for two.
std::string decimal_text(int value, int unit) {
  return std::to_string(value / unit) + "." + std::to_string(unit + value % unit).substr(1);
}

int parse_decimal(std::string_view text, int unit, int min, int max) {
  const std::size_t places = std::to_string(unit).size() - 1;
  std::string_view fraction = text;
  const std::string_view whole = take_until(fraction, '.');
  const std::string problem = in_quotes(text) + " is not a number from " + decimal_text(min, unit) +
                              " to " + decimal_text(max, unit);
  if (fraction.size() > places) throw Error(problem);
  const std::string zeros(places - fraction.size(), '0');
  try {
    return parse_int(std::string(whole) + std::string(fraction) + zeros, min, max);
  } catch (const Error&) {
    throw Error(problem);
  }
}

}  // namespace

Strength Strength::of(double pieces_a_second, double attack_a_minute) {
  return {
      .pace = rounded_within(pieces_a_second * kPaceUnit, kWeakest.pace, kStrongest.pace),
      .attack = rounded_within(attack_a_minute * kAttackUnit, kWeakest.attack, kStrongest.attack)};
}

Strength Strength::typical_for_pace(double pieces_a_second) {
  return of(pieces_a_second, std::pow(pieces_a_second / kTypicalPaceAtOneAttack, 2));
}

Strength Strength::parse(std::string_view text) {
  const std::string_view pace_word = take_word(text);
  if (trimmed(text).empty()) throw Error("give a pace and an attack, such as 1.15 22");
  return {.pace = parse_decimal(pace_word, kPaceUnit, kWeakest.pace, kStrongest.pace),
          .attack = parse_decimal(trimmed(text), kAttackUnit, kWeakest.attack, kStrongest.attack)};
}

std::string Strength::format() const {
  return decimal_text(pace, kPaceUnit) + " " + decimal_text(attack, kAttackUnit);
}

Strength Strength::scaled(double factor) const {
  // A beginner tops out unaided, so slowing one down further would only make it last longer.
  const double slowest = std::min(pieces_a_second(), Strength{}.pieces_a_second());
  return of(std::max(pieces_a_second() * std::sqrt(factor), slowest), attack_a_minute() * factor);
}

}  // namespace blocks
