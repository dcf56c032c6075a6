// A Match runs one or two Games on one clock. A solo game is a match with one side and one round.
//
// The clock starts below zero if the mode has a countdown, and keeps running through the break and
// the countdown between rounds. The sides affect each other only by garbage and by ending a round.
//
// Offline, an attack arrives as soon as it is sent. Online, its arrival is one of the receiver's
// inputs, so each player's game can run without waiting for the other player's.
#pragma once

#include <vector>

#include "game/game.hpp"

namespace blocks {

// An Input is the only way in which a keyboard, a bot or a replay acts on a match.
struct Input {
  // GarbageArrival occurs only online, and Step only in an imported game. PracticeGarbage occurs
  // only in the sandbox, so it is never saved. `action` and `stroke` matter only for a Key.
  enum class Kind : std::uint8_t { Key, GarbageArrival, Forfeit, Step, PracticeGarbage };

  Ms time = 0;
  std::uint8_t side = 0;
  Action action = Action::Left;
  Stroke stroke = Stroke::Press;
  Kind kind = Kind::Key;
  // For PracticeGarbage, this is the number of rows.
  std::uint8_t value = 0;
  ImportedStep step{};
  bool operator==(const Input&) const = default;
};

class Match {
 public:
  static constexpr Ms kCountdown = 1200;
  // A finished round stays on screen for this long before the next countdown starts.
  static constexpr Ms kRoundBreak = 2000;

  explicit Match(Setup setup);

  // Runs every frame that is due up to and including `time`, and starts new rounds on the way.
  void advance_to(Ms time);

  // Advances to the input's time and applies the input. Returns false if the input changed nothing,
  // so that a replay need not record it.
  bool apply(const Input& input);

  // Sets the actions that a side has no key for. This changes only how finesse is judged.
  void set_unbound(int side, ActionSet unbound);
  void set_name(int side, std::string name) { setup_.players[side].name = std::move(name); }

  const Setup& setup() const { return setup_; }
  int sides() const { return setup_.sides(); }
  const Game& game(int side = 0) const { return games_[side]; }

  // Returns a side's statistics over all rounds so far.
  Stats total(int side = 0) const;

  Ms time() const { return time_; }
  // Until this time, nothing changes without an input.
  Ms next_frame_time() const;
  // Returns the time left until the round starts, or 0 if it has started.
  Ms countdown() const { return std::max(round_start_ - time_, 0); }

  // Rounds are numbered from 0.
  int round() const { return round_; }
  bool round_over() const { return round_end_.has_value(); }
  // A round that could not be imported has no pieces, and stops as soon as it starts.
  bool round_refused() const;
  Ms since_round_over() const { return round_end_ ? time_ - round_end_->time : 0; }
  // If both sides top out in the same millisecond, neither wins the round.
  bool won_round(int side) const;
  int wins(int side) const { return earlier_wins_[side] + (won_round(side) ? 1 : 0); }
  bool over() const;
  std::optional<int> forfeited_side() const { return forfeited_side_; }

  // Combines the hashes of every game in every round so far.
  std::uint64_t hash() const;

  // ---- Online ----

  // Returns when the oldest attack that has not yet arrived at `side` was sent, if there is one.
  std::optional<Ms> pending_attack_time(int side) const;

  // Makes this the local player's copy of an online match, which runs ahead of the match that both
  // players' inputs have confirmed. From now on, only side 0's game advances by itself.
  void run_ahead() { running_ahead_ = true; }

  // Copies the opponent's game, the opponent's attacks and the end of the round from the confirmed
  // match. The local player is side 0 here, and `local_side` there.
  void sync_with(const Match& confirmed, int local_side);

 private:
  struct RoundEnd {
    Ms time;
    std::array<bool, 2> game_over;
  };
  struct Attack {
    Ms sent_time;
    int rows;
  };

  void create_games();
  void start_next_round();
  bool deliver_next_attack(int side);
  bool forfeit(int side);
  void after_step();
  void end_imported_round();
  void route_attacks();

  Setup setup_;
  std::vector<Game> games_;
  Ms time_ = 0;
  int round_ = 0;
  Ms round_start_ = 0;
  std::optional<RoundEnd> round_end_;
  std::optional<int> forfeited_side_;

  // These are the totals of the rounds before the current round.
  std::array<int, 2> earlier_wins_{};
  std::array<Stats, 2> earlier_stats_{};
  std::uint64_t earlier_hash_ = 0;

  // Online, these hold the attacks sent to each side in this round, and how many have arrived.
  std::array<std::vector<Attack>, 2> attacks_on_;
  std::array<std::size_t, 2> arrived_count_{};
  bool running_ahead_ = false;
};

// A QueueExtent says how many upcoming pieces a snapshot includes. If the queue runs to the end of
// a 7-bag, a game that starts from the snapshot has the same bag boundaries as the original.
enum class QueueExtent { Previews, ToEndOfBag };

// Returns side 0's current position, in a form that another game can start from.
StartPosition snapshot_position(const Match& match, QueueExtent extent);

}  // namespace blocks
