#include "game/match.hpp"

#include <algorithm>
#include <utility>

namespace blocks {

Match::Match(Setup setup) : setup_(std::move(setup)), round_(setup_.first_round) {
  sides_.reserve(setup_.players.size());
  for (const PlayerSetup& player : setup_.players)
    sides_.push_back(
        {Game(setup_, round_, player.handicap, Finesse(*setup_.rules, player.unbound))});
  after_step();
  if (setup_.mode->timed && !game().over()) time_ = -kCountdown;
}

Ms Match::next_frame_time() const {
  // While no game is running, frames come at these intervals so that the screen can animate.
  constexpr Ms kCountdownStep = 100;
  constexpr Ms kRoundEndStep = 50;
  if (time_ < round_start_) return time_ + (countdown() - 1) % kCountdownStep + 1;
  for (int side = 0; side < running_sides() && !round_over(); ++side) {
    if (!game(side).over()) return round_start_ + game(side).next_frame_time();
  }
  return time_ + kRoundEndStep - since_round_over() % kRoundEndStep;
}

// The games advance one frame at a time, so that garbage and the end of a round reach the other
// sides in the frame in which they happen.
void Match::advance_to(Ms time) {
  time = std::min(time, kMaxGameTime);
  while (time_ < time && !over()) {
    time_ = std::min(next_frame_time(), time);
    if (!round_over()) {
      for (int side = 0; side < running_sides(); ++side) sides_[side].game.advance_to(round_time());
      after_step();
    } else if (since_round_over() == round_break()) {
      start_next_round();
    }
  }
}

bool Match::apply(const Input& input) {
  advance_to(input.time);
  if (input.time != time_ || forfeited_side_) return false;
  if (input.kind == Input::Kind::Forfeit && sides() == 2) return forfeit(input.side);

  // The game's clock stands still during a countdown and after the round, so inputs then fail here.
  // An imported game is set up during its countdown, so that the countdown shows its pieces.
  const bool is_step = input.kind == Input::Kind::Step;
  const bool sets_up = is_step && countdown() > 0 && input.step.kind <= ImportedStep::Kind::Start;
  const Game& own_game = game(input.side);
  if (own_game.over() || (round_time() != own_game.time() && !sets_up)) return false;
  if (!apply_to_game(input)) return false;
  after_step();
  return true;
}

bool Match::apply_to_game(const Input& input) {
  Side& side = sides_[input.side];
  switch (input.kind) {
    case Input::Kind::Key: return side.game.apply(input.action, input.stroke);
    case Input::Kind::Step: return side.game.follow(input.step);
    case Input::Kind::GarbageArrival: return deliver_next_attack(input.side);
    case Input::Kind::PracticeGarbage: side.game.receive_garbage(input.value); return true;
    case Input::Kind::Forfeit:
      if (setup_.online) side.game.leave();
      return setup_.online;
    case Input::Kind::Targeting:
      if (input.value >= kTargetings) return false;
      side.targeting = static_cast<Targeting>(input.value);
      return true;
    case Input::Kind::Target:
      if (input.value == 0 || input.value >= sides()) return false;
      side.target_distance = input.value;
      return true;
  }
  return false;
}

void Match::set_unbound(int side, ActionSet unbound) {
  setup_.players[side].unbound = unbound;
  sides_[side].game.set_unbound(unbound);
}

Stats Match::total(int side) const {
  Stats stats = sides_[side].earlier_stats;
  stats += game(side).stats();
  return stats;
}

std::optional<int> Match::round_winner() const {
  if (!setup_.mode->versus() || !round_over()) return std::nullopt;
  const auto is_standing = [](const Side& side) { return !side.out_time; };
  if (std::count_if(sides_.begin(), sides_.end(), is_standing) != 1) return std::nullopt;
  return static_cast<int>(std::find_if(sides_.begin(), sides_.end(), is_standing) - sides_.begin());
}

std::optional<int> Match::leader() const {
  std::optional<int> leader;
  int most_wins = 0;
  for (int side = 0; side < sides(); ++side) {
    if (wins(side) == most_wins) leader.reset();
    if (wins(side) > most_wins) leader = side;
    most_wins = std::max(most_wins, wins(side));
  }
  return leader;
}

bool Match::round_refused() const {
  return round_over() && game().ending() == Ending::Stopped && game().time() == 0;
}

bool Match::over() const {
  if (time_ == kMaxGameTime) return true;
  if (!round_over()) return false;
  if (!setup_.mode->versus()) return true;
  if (setup_.source) return round_ + 1 >= setup_.source->rounds;
  // If the start position tops out before any key is pressed, more rounds would be pointless.
  const bool unplayable =
      game().time() == 0 && game().stats().keys == 0 && game().ending() == Ending::ToppedOut;
  const std::optional<int> winner = round_winner();
  return (winner && wins(*winner) >= setup_.rounds) || unplayable;
}

std::uint64_t Match::hash() const {
  std::uint64_t hash = earlier_hash_;
  for (const Side& side : sides_) hash = Random(hash ^ side.game.hash()).next();
  return hash;
}

// ---- Who attacks whom, and who is out ----

std::optional<int> Match::last_target(int side) const {
  const int distance = sides_[side].attacks.last_target();
  return distance > 0 ? std::optional(setup_.side_after(side, distance)) : std::nullopt;
}

std::optional<int> Match::last_attacker(int side) const {
  const int distance = sides_[side].attacks.last_attacker();
  return distance > 0 ? std::optional(setup_.side_after(side, distance)) : std::nullopt;
}

int Match::place(int side) const {
  const auto lasted_longer = [&](const Side& other) {
    return other.out_time.value_or(kNoTime) > out_time(side).value_or(kNoTime);
  };
  return 1 + static_cast<int>(std::count_if(sides_.begin(), sides_.end(), lasted_longer));
}

std::optional<int> Match::knocked_out_by(int side) const {
  constexpr Ms kMaxTimeSinceHit = 20'000;
  const Game& lost = game(side);
  const bool recently_hit = lost.time() - sides_[side].last_hit_time <= kMaxTimeSinceHit;
  return lost.ending() == Ending::ToppedOut && recently_hit ? last_attacker(side) : std::nullopt;
}

int Match::knockouts(int side) const {
  int count = sides_[side].earlier_knockouts;
  for (int other = 0; other < sides(); ++other) count += knocked_out_by(other) == side ? 1 : 0;
  return count;
}

// ---- Online ----

std::optional<Ms> Match::pending_attack_time(int side) const {
  const Side& receiver = sides_[side];
  if (round_over() || receiver.game.over() || receiver.arrived_count == receiver.inbox.size())
    return std::nullopt;
  return receiver.inbox[receiver.arrived_count].sent_time;
}

Ms Match::next_playing_time(int side) const {
  if (countdown() > 0) return round_start_;
  if (is_playing(side)) return time_ + 1;
  return round_end_.value_or(time_) + round_break() + kCountdown;
}

bool Match::sync_with(const Match& confirmed, int local_side) {
  const bool overtaken = confirmed.time_ >= 0 && confirmed.time_ > time_;
  if (overtaken) {
    time_ = confirmed.time_;
    round_ = confirmed.round_;
    round_start_ = confirmed.round_start_;
  }
  // The confirmed match lags behind, so it may still be in the break after the previous round.
  if (confirmed.round_ != round_) return false;
  const Side& local = confirmed.sides_[local_side];
  const bool put_out = local.game.ending() == Ending::Left && game().ending() != Ending::Left;
  const bool replaced = overtaken || put_out;
  for (int steps = replaced ? 0 : 1; steps < sides(); ++steps)
    sides_[steps] = confirmed.sides_[setup_.side_after(local_side, steps)];
  sides_[0].inbox = local.inbox;
  sides_[0].out_time = local.out_time;
  round_end_ = confirmed.round_end_;
  return replaced;
}

// ---- Rounds and attacks ----

void Match::start_next_round() {
  std::vector<Side> next;
  next.reserve(sides_.size());
  for (int side = 0; side < sides(); ++side) {
    next.push_back(
        {.game = Game(setup_, round_ + 1, setup_.players[side].handicap, game(side).finesse()),
         .earlier_wins = wins(side),
         .earlier_knockouts = knockouts(side),
         .earlier_stats = total(side),
         .targeting = targeting(side)});
  }
  earlier_hash_ = hash();
  sides_ = std::move(next);
  ++round_;
  round_start_ = time_ + kCountdown;
  round_end_.reset();
  after_step();
}

bool Match::deliver_next_attack(int side) {
  Side& receiver = sides_[side];
  if (receiver.arrived_count == receiver.inbox.size()) return false;
  const Attack& attack = receiver.inbox[receiver.arrived_count];
  // An attack cannot arrive in the millisecond in which it was sent. That way, the order of the
  // sides' inputs within a millisecond never matters.
  if (attack.sent_time >= time_) return false;
  deliver(side, attack);
  ++receiver.arrived_count;
  return true;
}

void Match::deliver(int side, const Attack& attack) {
  Side& receiver = sides_[side];
  receiver.game.receive_garbage(receiver.attacks.receive(attack, setup_.crossing_cancels));
  receiver.last_hit_time = receiver.game.time();
}

bool Match::forfeit(int side) {
  const bool can_forfeit = setup_.online || (side == 1 && setup_.has_tbp_bot());
  if (over() || !can_forfeit) return false;
  // The opponent is put one win short of the match, and then wins the current round.
  Side& opponent = sides_[setup_.side_after(side, 1)];
  sides_[side].earlier_wins = wins(side);
  sides_[side].out_time = game(side).time();
  opponent.earlier_wins = setup_.rounds - 1;
  opponent.out_time.reset();
  round_end_ = time_;
  forfeited_side_ = side;
  return true;
}

// A match that runs ahead learns from sync_with() who is out, and when the round has ended.
void Match::after_step() {
  if (setup_.mode->versus() && !setup_.source) route_attacks();
  if (!running_ahead_) check_for_round_end();
}

// A side receives its attacks in the order of their senders' distance, so that the order is the
// same from whichever side the match is seen. An attack on a side that is out is lost.
void Match::route_attacks() {
  std::vector<std::pair<int, Attack>> routed;
  for (int side = 0; side < running_sides(); ++side) {
    for (const int rows : sides_[side].game.take_attacks()) {
      Attack attack = sides_[side].attacks.send(sides_[side].target_distance, rows);
      attack.from = setup_.steps_between(target(side), side);
      attack.sent_time = time_;
      if (!running_ahead_) routed.emplace_back(target(side), attack);
    }
  }
  std::stable_sort(routed.begin(), routed.end(),
                   [](const auto& a, const auto& b) { return a.second.from < b.second.from; });
  for (const auto& [side, attack] : routed) {
    if (setup_.online) {
      sides_[side].inbox.push_back(attack);
    } else if (!out_time(side)) {
      deliver(side, attack);
    }
  }
}

// Each side of an imported match was recorded on its own machine, so the winner's game can run on
// after the loser's has ended.
void Match::check_for_round_end() {
  int playing = 0;
  for (Side& side : sides_) {
    const Ending ending = side.game.ending();
    const bool lost = ending == Ending::ToppedOut || ending == Ending::Left;
    if (lost) side.out_time = side.game.time();
    if (ending == Ending::Playing) ++playing;
  }
  const int min_playing = setup_.source || sides() == 1 ? 1 : 2;
  if (playing < min_playing) round_end_ = setup_.source ? time_ : std::max(time_, round_start_);
}

StartPosition snapshot_position(const Match& match, QueueExtent extent) {
  const Setup& setup = match.setup();
  const Engine& engine = match.game().engine();

  // `first` and `end` are indexes into the round's piece sequence. Holding a piece while the hold
  // slot is empty takes one extra piece from that sequence.
  const bool filled_hold = engine.held() && !setup.start.held;
  const int first = engine.pieces() + (filled_hold ? 1 : 0);
  int end = first + 1 + engine.rules().previews;
  // In the wait between two pieces, the first piece of the queue is still the preview.
  if (engine.rules().game->buttons && !engine.in_play()) --end;
  if (extent == QueueExtent::ToEndOfBag) {
    // The bags begin after the start position's own queue.
    const int first_bag = static_cast<int>(setup.start.queue.size());
    const int bags = (std::max(end - first_bag, 0) + kShapes - 1) / kShapes;
    end = first_bag + bags * kShapes;
  }
  end = std::min(end, first + Dealer::kMaxGiven);

  StartPosition position{.board = engine.board(), .held = engine.held(), .chain = engine.chain()};
  position.chain.clears = std::min(position.chain.clears, kMaxStartCombo);
  // A start position says only whether back-to-back is on, so its count starts again.
  position.chain.back_to_backs = 0;
  // An imported game has no seed, so only the pieces in sight are known.
  if (setup.source) {
    if (engine.in_play()) position.queue.push_back(engine.piece().shape);
    for (const Shape shape : engine.previews()) position.queue.push_back(shape);
    return position;
  }
  Dealer dealer(engine.rules().randomiser, round_seed(setup.seed, match.round()), setup.start.queue,
                engine.rules().draw);
  for (int index = 0; index < end; ++index) {
    const Shape shape = dealer.deal();
    if (index >= first) position.queue.push_back(shape);
  }
  // The piece in play may have come from hold, and so differ from the piece that was dealt.
  if (engine.in_play()) position.queue.front() = engine.piece().shape;
  return position;
}

}  // namespace blocks
