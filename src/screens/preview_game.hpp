// A small game beside the settings, which shows their effect and lets the player try them out.
#pragma once

#include "input/keyboard.hpp"
#include "live/live_match.hpp"
#include "profile/settings.hpp"
#include "view/layout.hpp"

namespace blocks {

// The game is never saved, and it starts again whenever the player tops out.
class PreviewGame {
 public:
  PreviewGame(const Keyboard& keyboard, const Settings& settings);

  bool running() const { return live_->running(); }
  void start(Micros now);
  void stop() { live_->stop(); }

  // Takes key releases as well as presses.
  void handle_key(const Keystroke& key);
  void update(Micros now);
  Micros deadline() const { return live_->deadline(); }

  const Rules& rules() const { return *live_->match().setup().rules; }
  // `well` must have the size that well_size() returns.
  void draw(Canvas& canvas, const Theme& theme, Scale scale, Rect well) const;

 private:
  void reset();
  void keep_running(Micros now);

  const Keyboard& keyboard_;
  const Settings& settings_;
  std::unique_ptr<LiveMatch> live_;
};

}  // namespace blocks
