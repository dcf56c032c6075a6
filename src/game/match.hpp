// One or two Games on one clock. A solo game is a match with one side and one round.
//
// The clock starts below zero if the mode has a countdown, and runs on through the break and the
// countdown between rounds. The sides exchange only timed garbage and the end of a round.
#pragma once

#include <vector>

#include "game/game.hpp"

namespace blocks {

// The one way into a match, for keyboard, replay and bot alike.
struct Input {
  Ms time = 0;
  std::uint8_t side = 0;
  Action action = Action::Left;
  Stroke stroke = Stroke::Press;
  bool operator==(const Input&) const = default;
};

class Match {
 public:
  static constexpr Ms kCountdown = 1200;
  static constexpr Ms kBreak = 2000;  // in which the end of a round stays on show

  explicit Match(Setup setup);

  void advance_to(Ms time);
  bool apply(const Input& input);                // at its time; false if it left no trace
  void do_without(int side, ActionSet lacking);  // this changes only how finesse is judged

  const Setup& setup() const { return setup_; }
  int sides() const { return setup_.sides(); }
  const Game& game(int side = 0) const { return games_[side]; }
  Stats total(int side = 0) const;  // over all rounds

  Ms time() const { return time_; }
  Ms next_frame() const;  // nothing happens by itself before then
  Ms countdown() const { return std::max(round_start_ - time_, 0); }

  int round() const { return round_; }  // from 0
  bool round_over() const;
  Ms since_round_over() const;     // 0 until it is
  bool won_round(int side) const;  // sides that top out in the same millisecond draw
  int wins(int side) const { return earlier_wins_[side] + (won_round(side) ? 1 : 0); }
  bool over() const;

  std::uint64_t hash() const;

 private:
  void deal_games();
  void start_round();
  void pass_garbage();

  Setup setup_;
  std::vector<Game> games_;
  Ms time_ = 0;
  int round_ = 0;
  Ms round_start_ = 0;
  std::array<int, 2> earlier_wins_{};
  std::array<Stats, 2> earlier_stats_{};
  std::uint64_t earlier_hash_ = 0;
};

}  // namespace blocks
