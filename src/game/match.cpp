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
  if (!round_over()) return round_start_ + games_[0].next_frame();
  constexpr Ms kStep = 50;  // for the end to be animated in
  return time_ + kStep - since_round_over() % kStep;
}

// A frame at a time, so that garbage and the end of a round reach the other side on time.
void Match::advance_to(Ms time) {
  time = std::min(time, kLongestGame);
  while (time_ < time && !over()) {
    time_ = std::min(next_frame(), time);
    if (!round_over()) {
      for (Game& game : games_) game.advance_to(time_ - round_start_);
      pass_garbage();
    } else if (since_round_over() == kBreak) {
      start_round();
    }
  }
}

bool Match::apply(const Input& input) {
  advance_to(input.time);
  Game& game = games_[input.side];
  const bool in_step = input.time == time_ && input.time == round_start_ + game.time();
  if (!in_step || !game.apply(input.action, input.stroke)) return false;
  pass_garbage();
  return true;
}

void Match::do_without(int side, ActionSet lacking) {
  setup_.entrants[side].lacking = lacking;
  games_[side].do_without(lacking);
}

Stats Match::total(int side) const {
  Stats stats = earlier_stats_[side];
  return stats += games_[side].stats();
}

bool Match::round_over() const { return games_.front().over() || games_.back().over(); }

Ms Match::since_round_over() const {
  return round_over() ? time_ - round_start_ - games_[0].time() : 0;
}

bool Match::won_round(int side) const {
  return setup_.mode->versus() && games_[1 - side].over() && !games_[side].over();
}

bool Match::over() const {
  if (time_ == kLongestGame) return true;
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

void Match::deal_games() {
  games_.assign(sides(), Game(setup_, round_));
  for (int side = 0; side < sides(); ++side) {
    const ActionSet lacking = setup_.entrants[side].lacking;
    if (lacking != ActionSet{}) games_[side].do_without(lacking);
  }
}

void Match::start_round() {
  earlier_hash_ = hash();
  earlier_wins_ = {wins(0), wins(1)};
  earlier_stats_ = {total(0), total(1)};
  ++round_;
  deal_games();
  round_start_ = time_ + kCountdown;
}

void Match::pass_garbage() {
  if (!setup_.mode->versus()) return;
  games_[0].receive(games_[1].take_outgoing());
  games_[1].receive(games_[0].take_outgoing());
}

}  // namespace blocks
