#include "online/referee.hpp"

#include <algorithm>

#include "online/lobby_state.hpp"

namespace blocks {

Referee::Referee(std::shared_ptr<Lockstep> lockstep, int bot_count)
    : lockstep_(std::move(lockstep)) {
  const Setup& setup = lockstep_->match().setup();
  for (int side = setup.sides() - bot_count; side < setup.sides(); ++side)
    bots_.push_back(std::make_unique<LocalSide>(setup, side));
}

void Referee::update(Ms time, bool cut_off, Micros now) {
  for (const auto& bot : bots_) {
    bot->sync_with(*lockstep_);
    bot->live().advance_to(time);
    bot->confirm_until(bot->live().match().time(), lockstep_.get());
  }

  if (cut_off) lenient_until_ = now + kMaxLag * kMillisecond;
  const Match& match = lockstep_->match();
  for (int side = kGuestSide; side < match.sides() - std::ssize(bots_); ++side) {
    const bool overdue = time - lockstep_->confirmed_until(side) > kMaxLag && now >= lenient_until_;
    lockstep_->skip_until(side, overdue ? time : std::min(time, match.next_playing_time(side)));
  }
}

bool Referee::think() {
  return std::any_of(bots_.begin(), bots_.end(),
                     [](const auto& bot) { return bot->live().think(); });
}

}  // namespace blocks
