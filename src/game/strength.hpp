// A Strength measures a versus player by pace and attack. The sparring bot can play at any one.
#pragma once

#include <string>
#include <string_view>

namespace blocks {

// The default values are those of a beginner.
struct Strength {
  static constexpr int kPaceUnit = 100;
  static constexpr int kAttackUnit = 10;

  // The pace is in hundredths of a piece a second, and the attack in tenths of a row a minute.
  int pace = 49;
  int attack = 40;

  // Returns the nearest strength that a sparring bot may be asked for.
  static Strength of(double pieces_a_second, double attack_a_minute);

  // People's attack grows with the square of their pace. This returns the strength of a typical
  // player who has the given pace.
  static Strength typical_for_pace(double pieces_a_second);

  // The text form is the pace and then the attack, such as "1.15 22.0". parse() throws an Error if
  // the text is not in that form, or is out of range.
  static Strength parse(std::string_view text);
  std::string format() const;

  double pieces_a_second() const { return static_cast<double>(pace) / kPaceUnit; }
  double attack_a_minute() const { return static_cast<double>(attack) / kAttackUnit; }
  double attack_a_piece() const { return attack_a_minute() / (60 * pieces_a_second()); }

  // Multiplies the attack by `factor`, and changes the pace as it would change in a person.
  Strength scaled(double factor) const;

  bool operator==(const Strength&) const = default;
};

}  // namespace blocks
