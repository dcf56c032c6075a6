// One or two Games on one clock. A solo game is a match with one side and one round.
//
// The clock starts below zero if the mode has a countdown, and runs on through the break and the
// countdown between rounds. The sides exchange only timed garbage and the end of a round.
//
// On one machine an attack arrives as it is sent. Online it arrives when its victim's inputs say
// so, which is what lets each player's game run without waiting for the other's.
#pragma once

#include <vector>

#include "game/game.hpp"

namespace blocks {

// The one way into a match, for keyboard, replay and bot alike.
struct Input {
  enum class Kind : std::uint8_t { Key, GarbageArrival, Forfeit };  // an arrival only online

  Ms time = 0;
  std::uint8_t side = 0;
  Action action = Action::Left;
  Stroke stroke = Stroke::Press;
  Kind kind = Kind::Key;
  bool operator==(const Input&) const = default;
};

class Match {
 public:
  static constexpr Ms kCountdown = 1200;
  static constexpr Ms kBreak = 2000;  // in which the end of a round stays on show

  explicit Match(Setup setup);

  void advance_to(Ms time);
  bool apply(const Input& input);                 // at its time; false if it left no trace
  void set_unbound(int side, ActionSet unbound);  // this changes only how finesse is judged
  void rename(int side, std::string name) { setup_.players[side].name = std::move(name); }

  const Setup& setup() const { return setup_; }
  int sides() const { return setup_.sides(); }
  const Game& game(int side = 0) const { return games_[side]; }
  Stats total(int side = 0) const;  // over all rounds

  Ms time() const { return time_; }
  Ms next_frame() const;  // nothing happens by itself before then
  Ms countdown() const { return std::max(round_start_ - time_, 0); }

  int round() const { return round_; }  // from 0
  bool round_over() const { return end_.has_value(); }
  Ms since_round_over() const { return end_ ? time_ - end_->time : 0; }
  bool won_round(int side) const;  // sides that top out in the same millisecond draw
  int wins(int side) const { return earlier_wins_[side] + (won_round(side) ? 1 : 0); }
  bool over() const;
  std::optional<int> forfeited() const { return forfeited_; }  // by which side

  std::uint64_t hash() const;

  // ---- Online ----

  std::optional<Ms> attack_on_its_way(int side) const;  // when the next to arrive there was sent

  // From now on only the first side's game moves, ahead of a settled match in which it is `side`.
  // The other game, its attacks and the end of each round are what follow() last found there.
  void run_ahead() { leading_ = true; }
  void follow(const Match& settled, int side);

 private:
  void deal_games();
  void start_round();
  bool take_arrival(int side);
  bool forfeit(int side);
  void after_step();

  Setup setup_;
  std::vector<Game> games_;
  Ms time_ = 0;
  int round_ = 0;
  Ms round_start_ = 0;
  std::array<int, 2> earlier_wins_{};
  std::array<Stats, 2> earlier_stats_{};
  std::uint64_t earlier_hash_ = 0;

  struct RoundEnd {
    Ms time;
    std::array<bool, 2> out;
  };
  std::optional<RoundEnd> end_;
  std::optional<int> forfeited_;

  struct Attack {
    Ms sent;
    int rows;
  };
  std::array<std::vector<Attack>, 2> attacks_;  // on each side in this round, if it is online
  std::array<std::size_t, 2> arrived_{};
  bool leading_ = false;
};

// A moment of a match as a position that another game can start from.

// How many of the pieces to come it tells. After a bag's end, a new game's bags are in step.
enum class QueueExtent { Previews, ToBagsEnd };

StartPosition snapshot_position(const Match& match, QueueExtent extent);  // of the first side

}  // namespace blocks
