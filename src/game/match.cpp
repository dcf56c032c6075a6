#include "game/match.hpp"

#include <algorithm>
#include <utility>

namespace blocks {

Match::Match(Setup setup) : setup_(std::move(setup)), round_(setup_.first_round) {
  create_games();
  if (setup_.mode->timed && !games_[0].over()) time_ = -kCountdown;
}

Ms Match::next_frame_time() const {
  // While no game is running, frames come at these intervals so that the screen can animate.
  constexpr Ms kCountdownStep = 100;
  constexpr Ms kRoundEndStep = 50;
  if (time_ < round_start_) return time_ + (countdown() - 1) % kCountdownStep + 1;
  if (!round_over() && !games_[0].over()) return round_start_ + games_[0].next_frame_time();
  return time_ + kRoundEndStep - since_round_over() % kRoundEndStep;
}

// The games advance one frame at a time, so that garbage and the end of a round reach the other
// side in the frame in which they happen.
void Match::advance_to(Ms time) {
  time = std::min(time, kMaxGameTime);
  while (time_ < time && !over()) {
    time_ = std::min(next_frame_time(), time);
    if (!round_over()) {
      const int running_sides = running_ahead_ ? 1 : sides();
      for (int side = 0; side < running_sides; ++side)
        games_[side].advance_to(time_ - round_start_);
      after_step();
    } else if (since_round_over() == kRoundBreak) {
      start_next_round();
    }
  }
}

bool Match::apply(const Input& input) {
  advance_to(input.time);
  if (input.time != time_ || forfeited_side_) return false;
  if (input.kind == Input::Kind::Forfeit) return forfeit(input.side);

  // The game's clock stands still during a countdown and after the round, so inputs then fail here.
  // An imported game is set up during its countdown, so that the countdown shows its pieces.
  Game& game = games_[input.side];
  const bool is_step = input.kind == Input::Kind::Step;
  const bool sets_up = is_step && countdown() > 0 && input.step.kind <= ImportedStep::Kind::Start;
  if (input.time != round_start_ + game.time() && !sets_up) return false;
  if (input.kind == Input::Kind::GarbageArrival) return deliver_next_attack(input.side);
  if (input.kind == Input::Kind::PracticeGarbage) {
    game.receive_garbage(input.value);
    return true;
  }
  const bool applied = is_step ? game.follow(input.step) : game.apply(input.action, input.stroke);
  if (!applied) return false;
  after_step();
  return true;
}

void Match::set_unbound(int side, ActionSet unbound) {
  setup_.players[side].unbound = unbound;
  games_[side].set_unbound(unbound);
}

Stats Match::total(int side) const {
  Stats stats = earlier_stats_[side];
  stats += games_[side].stats();
  return stats;
}

bool Match::won_round(int side) const {
  if (!setup_.mode->versus() || !round_end_) return false;
  return round_end_->game_over[1 - side] && !round_end_->game_over[side];
}

bool Match::round_refused() const {
  return round_over() && games_[0].ending() == Ending::Stopped && games_[0].time() == 0;
}

bool Match::over() const {
  if (time_ == kMaxGameTime) return true;
  if (!round_over()) return false;
  if (!setup_.mode->versus()) return true;
  if (setup_.source) return round_ + 1 >= setup_.source->rounds;
  // If the start position tops out before any key is pressed, more rounds would be pointless.
  const bool unplayable = games_[0].time() == 0 && games_[0].stats().keys == 0 && !won_round(0);
  return std::max(wins(0), wins(1)) >= setup_.rounds || unplayable;
}

std::uint64_t Match::hash() const {
  std::uint64_t hash = earlier_hash_;
  for (const Game& game : games_) hash = Random(hash ^ game.hash()).next();
  return hash;
}

std::optional<Ms> Match::pending_attack_time(int side) const {
  if (round_over() || arrived_count_[side] == attacks_on_[side].size()) return std::nullopt;
  return attacks_on_[side][arrived_count_[side]].sent_time;
}

void Match::sync_with(const Match& confirmed, int local_side) {
  // The confirmed match lags behind, so it may still be in the break after the previous round.
  if (confirmed.round_ != round_) return;
  const int remote_side = 1 - local_side;
  games_[1] = confirmed.games_[remote_side];
  attacks_on_[0] = confirmed.attacks_on_[local_side];
  if (const auto& end = confirmed.round_end_)
    round_end_ = {end->time, {end->game_over[local_side], end->game_over[remote_side]}};
}

void Match::create_games() {
  std::vector<Game> games;
  for (int side = 0; side < sides(); ++side) {
    const PlayerSetup& player = setup_.players[side];
    Finesse finesse =
        games_.empty() ? Finesse(*setup_.rules, player.unbound) : games_[side].finesse();
    games.emplace_back(setup_, round_, player.handicap, std::move(finesse));
  }
  games_ = std::move(games);
  round_end_.reset();
  attacks_on_ = {};
  arrived_count_ = {};
  after_step();
}

void Match::start_next_round() {
  earlier_hash_ = hash();
  earlier_wins_ = {wins(0), wins(1)};
  earlier_stats_ = {total(0), total(1)};
  ++round_;
  round_start_ = time_ + kCountdown;
  create_games();
}

bool Match::deliver_next_attack(int side) {
  if (arrived_count_[side] == attacks_on_[side].size() || games_[side].over()) return false;
  const Attack& attack = attacks_on_[side][arrived_count_[side]];
  // An attack cannot arrive in the millisecond in which it was sent. That way, the order of the two
  // sides' inputs within a millisecond never matters.
  if (attack.sent_time >= time_) return false;
  games_[side].receive_garbage(attack.rows);
  ++arrived_count_[side];
  return true;
}

bool Match::forfeit(int side) {
  const bool can_forfeit = setup_.online || (side == 1 && setup_.has_tbp_bot());
  if (over() || !can_forfeit) return false;
  // The opponent is put one win short of the match, and then wins the current round.
  earlier_wins_[side] = wins(side);
  earlier_wins_[1 - side] = setup_.rounds - 1;
  round_end_ = {time_, {side == 0, side == 1}};
  forfeited_side_ = side;
  return true;
}

// After a frame or an input, this passes on attacks and ends the round if either game is over. A
// match that runs ahead learns of both from sync_with() instead.
void Match::after_step() {
  if (running_ahead_) return;
  if (setup_.source) {
    end_imported_round();
    return;
  }
  if (setup_.mode->versus()) route_attacks();
  const std::array game_over = {games_.front().over(), games_.back().over()};
  if (game_over[0] || game_over[1]) round_end_ = {round_start_ + games_[0].time(), game_over};
}

// Each side of an imported match was recorded on its own machine, so the winner's game can run on
// after the loser's has ended.
void Match::end_imported_round() {
  if (!games_.front().over() || !games_.back().over()) return;
  const auto lost = [](const Game& game) {
    return game.ending() == Ending::ToppedOut || game.ending() == Ending::Left;
  };
  round_end_ = {time_, {lost(games_.front()), lost(games_.back())}};
}

void Match::route_attacks() {
  for (int target = 0; target < 2; ++target) {
    for (const int rows : games_[1 - target].take_attacks()) {
      if (setup_.online) {
        attacks_on_[target].push_back({time_, rows});
      } else {
        games_[target].receive_garbage(rows);
      }
    }
  }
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
