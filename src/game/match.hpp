// A Match runs up to eight Games on one clock. A solo game is a match with one side and one round.
//
// The clock starts below zero if the mode has a countdown, and keeps running through the break and
// the countdown between rounds. The sides affect each other only by garbage, and a round ends when
// at most one of them is left.
//
// Offline, an attack arrives as soon as it is sent. Online, its arrival is one of the receiver's
// inputs, so each player's game can run without waiting for the others.
#pragma once

#include <vector>

#include "game/attack_log.hpp"
#include "game/game.hpp"

namespace blocks {

// A side's Targeting is the rule by which it picks whom to attack: each opponent in turn, the one
// who attacked it last, or the one who is nearest to topping out. Replays record these numbers.
enum class Targeting : std::uint8_t { Spread, HitBack, FinishOff };
constexpr int kTargetings = 3;

// An Input is the only way in which a keyboard, a bot or a replay acts on a match.
struct Input {
  enum class Kind : std::uint8_t {
    // `action` and `stroke` matter only for a Key.
    Key,
    // Online, the oldest attack that is on its way to this side arrives.
    GarbageArrival,
    // One of two sides loses the match. One of more sides is out for the rest of the round.
    Forfeit,
    // `value` is the side's new Targeting.
    Targeting,
    // `value` is the number of steps from this side to its new target.
    Target,
    // An imported game follows `step`.
    Step,
    // The sandbox receives `value` rows. The sandbox is never saved, so neither is this.
    PracticeGarbage
  };

  Ms time = 0;
  std::uint8_t side = 0;
  Action action = Action::Left;
  Stroke stroke = Stroke::Press;
  Kind kind = Kind::Key;
  std::uint8_t value = 0;
  ImportedStep step{};
  bool operator==(const Input&) const = default;
};

class Match {
 public:
  static constexpr Ms kCountdown = 1200;
  // A finished round stays on screen for this long before the next countdown starts.
  static constexpr Ms kRoundBreak = 2000;
  // Online with more than two sides the break is longer, because a player's own game runs on while
  // the match waits for someone else's link, and must not run into the next round.
  static constexpr Ms kRoomRoundBreak = 4000;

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
  const Game& game(int side = 0) const { return sides_[side].game; }

  // Returns a side's statistics over all rounds so far.
  Stats total(int side = 0) const;

  Ms time() const { return time_; }
  // Until this time, nothing changes without an input.
  Ms next_frame_time() const;
  // Returns the time left until the round starts, or 0 if it has started.
  Ms countdown() const { return std::max(round_start_ - time_, 0); }

  // Rounds are numbered from 0.
  int round() const { return round_; }
  // This time is negative in the countdown, and runs on through the break after the round.
  Ms round_time() const { return time_ - round_start_; }
  Ms round_break() const { return setup_.online && sides() > 2 ? kRoomRoundBreak : kRoundBreak; }
  bool round_over() const { return round_end_.has_value(); }
  // A round that could not be imported has no pieces, and stops as soon as it starts.
  bool round_refused() const;
  Ms since_round_over() const { return round_end_ ? time_ - *round_end_ : 0; }
  // The last side standing wins. If the last two top out in the same millisecond, nobody does.
  std::optional<int> round_winner() const;
  bool won_round(int side) const { return round_winner() == side; }
  int wins(int side) const { return sides_[side].earlier_wins + (won_round(side) ? 1 : 0); }
  // Returns the side that has won more rounds than any other, if there is one.
  std::optional<int> leader() const;
  bool over() const;
  std::optional<int> forfeited_side() const { return forfeited_side_; }

  // Combines the hashes of every game in every round so far.
  std::uint64_t hash() const;

  // ---- Who attacks whom, and who is out ----

  Targeting targeting(int side) const { return sides_[side].targeting; }
  int target(int side) const { return setup_.side_after(side, sides_[side].target_distance); }
  std::optional<int> last_target(int side) const;
  std::optional<int> last_attacker(int side) const;

  // Returns the time in this round at which the side went out, if it has.
  std::optional<Ms> out_time(int side) const { return sides_[side].out_time; }
  // Returns 1 plus the number of sides that lasted longer in this round.
  int place(int side) const;
  // A top-out is credited to the side's last attacker, if that attack was recent.
  std::optional<int> knocked_out_by(int side) const;
  // Returns the number of opponents that the side has knocked out, over all rounds so far.
  int knockouts(int side) const;

  // ---- Online ----

  // Returns when the oldest attack that has not yet arrived at `side` was sent, if there is one.
  std::optional<Ms> pending_attack_time(int side) const;

  // Returns whether the side's game is under way, so that the side can make an input now.
  bool is_playing(int side) const {
    return countdown() == 0 && !round_over() && !game(side).over();
  }
  // Returns the earliest time after the present at which the side might be playing.
  Ms next_playing_time(int side) const;

  // Makes this the local player's copy of an online match, which runs ahead of the match that all
  // players' inputs have confirmed. From now on, only side 0's game advances by itself.
  void run_ahead() { running_ahead_ = true; }

  // Copies the opponents' games, their attacks and the end of the round from the confirmed match.
  // The local player is side 0 here, and `local_side` there. The others follow in the same order.
  // Returns true if the local game was replaced too, because the match went on without its player.
  bool sync_with(const Match& confirmed, int local_side);

 private:
  struct Side {
    Game game;
    // These three are the totals of the rounds before the current round.
    int earlier_wins = 0;
    int earlier_knockouts = 0;
    Stats earlier_stats{};
    // The targeting lasts for the whole match, and the members after it for one round.
    Targeting targeting = Targeting::Spread;
    int target_distance = 1;
    AttackLog attacks{};
    // Online, these are the attacks that were sent to this side, and how many have arrived.
    std::vector<Attack> inbox{};
    std::size_t arrived_count = 0;
    Ms last_hit_time = 0;
    std::optional<Ms> out_time{};
  };

  // Returns how many sides, counted from the first, have games that advance in this match.
  int running_sides() const { return running_ahead_ ? 1 : sides(); }
  void start_next_round();
  bool apply_to_game(const Input& input);
  bool deliver_next_attack(int side);
  void deliver(int side, const Attack& attack);
  bool forfeit(int side);
  void after_step();
  void route_attacks();
  void check_for_round_end();

  Setup setup_;
  std::vector<Side> sides_;
  Ms time_ = 0;
  int round_ = 0;
  Ms round_start_ = 0;
  std::optional<Ms> round_end_;
  std::optional<int> forfeited_side_;
  // This is the hash of the rounds before the current round.
  std::uint64_t earlier_hash_ = 0;
  bool running_ahead_ = false;
};

// A QueueExtent says how many upcoming pieces a snapshot includes. If the queue runs to the end of
// a 7-bag, a game that starts from the snapshot has the same bag boundaries as the original.
enum class QueueExtent { Previews, ToEndOfBag };

// Returns side 0's current position, in a form that another game can start from.
StartPosition snapshot_position(const Match& match, QueueExtent extent);

}  // namespace blocks
