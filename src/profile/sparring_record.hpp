// How strong the sparring bot is for the next match: the player's own recent strength, adjusted by
// the results against that bot.
#pragma once

#include "profile/stats.hpp"

namespace blocks {

struct PlayerStrength {
  // The strength is measured in matches, or guessed from the pace of other games, or a beginner's.
  enum class Basis { Matches, Pace, Nothing };

  Strength strength{};
  Basis basis = Basis::Nothing;
};

// `history` must be in the order of play. Hold changes both pace and attack, so only the games that
// agree with `rules` about it count.
PlayerStrength recent_strength(const std::vector<GameRecord>& history, const Rules& rules);

// The contents of the sparring file. docs/formats.md describes the format.
class SparringRecord {
 public:
  static constexpr std::size_t kMaxFileBytes = 1 << 20;

  static SparringRecord parse(std::string_view text);
  std::string format() const;

  const WinLoss& results() const { return results_; }
  // Returns by how many percent the bot's attack is above the player's. It is negative if below.
  int percent_above_player() const;
  // Returns the strength of the bot that a player of this strength should meet next.
  Strength opponent_for(Strength player) const;

  // A win makes the bot stronger, and a loss weaker. Adding the same match twice has no effect.
  void add_match(bool won, const std::string& replay_name);

 private:
  static constexpr int kEven = 1000;

  WinLoss results_;
  // This is the bot's attack, in thousandths of the player's.
  int adjustment_ = kEven;
  // Lines that could not be parsed are written back unchanged.
  std::string unreadable_lines_;
};

}  // namespace blocks
