// DAS needs key releases, which most terminals do not send. The game says so once.
#pragma once

#include "screens/context.hpp"

namespace blocks {

// Returns a row for each sentence: that DAS is off, which of the player's keys stand in for it, and
// how to get it. The rows are not wrapped.
TextRows das_off_advice(const AppContext& app, const Rules& rules);

// Decides when a game shows that advice beside its well. The tip takes no key and stops no clock.
class DasTip {
 public:
  DasTip(AppContext& app, const Rules& rules);

  // `has_room` is false while the window has no place for the tip.
  void update(Micros now, bool has_room);
  // Returns whether the tip is showing, or is about to.
  bool active() const { return starts_at_ != kNever; }
  // Returns no rows while the tip is not showing.
  TextRows rows() const { return showing_ ? das_off_advice(app_, rules_) : TextRows{}; }

 private:
  AppContext& app_;
  const Rules& rules_;
  // The tip is due if no earlier game has shown it.
  bool due_;
  bool showing_ = false;
  Micros starts_at_ = kNever;
};

}  // namespace blocks
