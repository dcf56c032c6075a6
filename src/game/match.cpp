#include "game/match.hpp"

#include <algorithm>
#include <utility>

namespace blocks {

Match::Match(Setup setup) : setup_(std::move(setup)) {
  deal_games();
  if (setup_.mode->timed && !games_[0].over()) time_ = -kCountdown;
}

Ms Match::next_frame() const {
  if (time_ < round_start_) return time_ + (round_start_ - time_ - 1) % 100 + 1;
  if (!round_over() && !games_[0].over()) return round_start_ + games_[0].next_frame();
  constexpr Ms kStep = 50;  // for the end to be animated in
  return time_ + kStep - since_round_over() % kStep;
}

// A frame at a time, so that garbage and the end of a round reach the other side on time.
void Match::advance_to(Ms time) {
  time = std::min(time, kMaxGameTime);
  while (time_ < time && !over()) {
    time_ = std::min(next_frame(), time);
    if (!round_over()) {
      for (Game& game : std::span(games_).first(leading_ ? 1 : sides()))
        game.advance_to(time_ - round_start_);
      after_step();
    } else if (since_round_over() == kBreak) {
      start_round();
    }
  }
}

bool Match::apply(const Input& input) {
  advance_to(input.time);
  if (input.time != time_ || forfeited_) return false;
  if (input.kind == Input::Kind::Forfeit) return forfeit(input.side);
  Game& game = games_[input.side];
  if (input.time != round_start_ + game.time()) return false;
  if (input.kind == Input::Kind::GarbageArrival) return take_arrival(input.side);
  if (!game.apply(input.action, input.stroke)) return false;
  after_step();
  return true;
}

void Match::set_unbound(int side, ActionSet unbound) {
  setup_.players[side].unbound = unbound;
  games_[side].set_unbound(unbound);
}

Stats Match::total(int side) const {
  Stats stats = earlier_stats_[side];
  return stats += games_[side].stats();
}

bool Match::won_round(int side) const {
  return setup_.mode->versus() && end_ && end_->out[1 - side] && !end_->out[side];
}

bool Match::over() const {
  if (time_ == kMaxGameTime) return true;
  if (!round_over()) return false;
  if (!setup_.mode->versus()) return true;
  const bool unplayable = games_[0].time() == 0 && games_[0].stats().keys == 0 && !won_round(0);
  return std::max(wins(0), wins(1)) >= setup_.rounds || unplayable;
}

std::uint64_t Match::hash() const {
  std::uint64_t hash = earlier_hash_;
  for (const Game& game : games_) hash = Random(hash ^ game.hash()).next();
  return hash;
}

std::optional<Ms> Match::attack_on_its_way(int side) const {
  if (round_over() || arrived_[side] == attacks_[side].size()) return std::nullopt;
  return attacks_[side][arrived_[side]].sent;
}

void Match::follow(const Match& settled, int side) {
  if (settled.round_ != round_) return;  // it is still in the break
  games_[1] = settled.games_[1 - side];
  attacks_[0] = settled.attacks_[side];
  if (const auto& end = settled.end_) end_ = {end->time, {end->out[side], end->out[1 - side]}};
}

void Match::deal_games() {
  const std::vector<Game> before = std::exchange(games_, {});
  for (const PlayerSetup& entrant : setup_.players) {
    games_.emplace_back(
        setup_, round_, entrant.handicap,
        round_ == 0 ? Finesse(*setup_.rules, entrant.unbound) : before[games_.size()].finesse());
  }
  end_.reset();
  attacks_ = {};
  arrived_ = {};
  after_step();
}

void Match::start_round() {
  earlier_hash_ = hash();
  earlier_wins_ = {wins(0), wins(1)};
  earlier_stats_ = {total(0), total(1)};
  ++round_;
  round_start_ = time_ + kCountdown;
  deal_games();
}

// Never in the millisecond that it was sent, so the order of two sides' inputs cannot matter.
bool Match::take_arrival(int side) {
  const std::vector<Attack>& attacks = attacks_[side];
  if (arrived_[side] == attacks.size() || attacks[arrived_[side]].sent >= time_) return false;
  if (games_[side].over()) return false;
  games_[side].receive(attacks[arrived_[side]++].rows);
  return true;
}

bool Match::forfeit(int side) {
  if (over() || !(setup_.online || (side == 1 && setup_.has_tbp_bot()))) return false;
  earlier_wins_[side] = wins(side);
  earlier_wins_[1 - side] = setup_.rounds - 1;
  end_ = {time_, {side == 0, side == 1}};
  forfeited_ = side;
  return true;
}

void Match::after_step() {
  if (leading_) return;
  for (int side = 0; side < 2 && setup_.mode->versus(); ++side) {
    const int rows = games_[1 - side].take_outgoing();
    if (!setup_.online) {
      games_[side].receive(rows);
    } else if (rows > 0) {
      attacks_[side].push_back({time_, rows});
    }
  }
  const std::array out = {games_.front().over(), games_.back().over()};
  if (out[0] || out[1]) end_ = {round_start_ + games_[0].time(), out};
}

StartPosition snapshot_position(const Match& match, QueueExtent extent) {
  const Setup& setup = match.setup();
  const Engine& engine = match.game().engine();
  const int given = static_cast<int>(setup.start.queue.size());
  const int in_play = engine.pieces() + (engine.held() && !setup.start.held ? 1 : 0);  // its index
  int end = in_play + 1 + engine.rules().previews;
  if (extent == QueueExtent::ToBagsEnd)
    end = given + (std::max(end - given, 0) + kShapes - 1) / kShapes * kShapes;

  StartPosition position{.board = engine.board(), .held = engine.held(), .chain = engine.chain()};
  position.chain.clears = std::min(position.chain.clears, kMaxStartCombo);
  Dealer dealer(engine.rules().randomiser, round_seed(setup.seed, match.round()),
                setup.start.queue);
  for (int index = 0; index < std::min(end, in_play + Dealer::kMaxGiven); ++index) {
    const Shape shape = dealer.deal();
    if (index >= in_play) position.queue.push_back(shape);
  }
  if (engine.in_play())
    position.queue.front() = engine.piece().shape;  // it may have come from hold
  return position;
}

}  // namespace blocks
