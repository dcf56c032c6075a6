// A small game beside the settings, to see them in and to try them on. Nothing of it is saved.
#pragma once

#include "input/keyboard.hpp"
#include "live/live_match.hpp"
#include "profile/settings.hpp"
#include "view/layout.hpp"

namespace blocks {

class TrialWell {
 public:
  TrialWell(const Keyboard& keyboard, const Settings& settings);

  bool running() const { return live_->running(); }
  void start(Micros now);
  void stop() { live_->stop(); }

  void key(const Keystroke& key);  // releases too
  void update(Micros now);
  Micros deadline() const { return live_->deadline(); }

  const Rules& rules() const { return *live_->match().setup().rules; }
  void draw(Canvas& canvas, const Theme& theme, Scale scale, Point at) const;

 private:
  void deal();
  void go_on(Micros now);

  const Keyboard& keyboard_;
  const Settings& settings_;
  std::unique_ptr<LiveMatch> live_;
};

}  // namespace blocks
