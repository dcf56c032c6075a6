// Bots at play, at a speed of the viewer's choosing.
#include <utility>

#include "screens/position_keys.hpp"
#include "screens/screens.hpp"
#include "view/scene.hpp"

namespace blocks {
namespace {

class WatchScreen : public Screen {
 public:
  WatchScreen(Router& router, GameLibrary& games, MatchPtr live)
      : router_(router), games_(games), live_(std::move(live)), match_(live_->match()) {}

  void key(const Keystroke& key) override {
    switch (key.code) {
      case keys::kSpace:
      case 'p': return live_->running() ? live_->stop() : live_->start(key.time);
      case keys::kUp:
      case '+': return live_->clock().change_speed(1);
      case keys::kDown:
      case '-': return live_->clock().change_speed(-1);
      case 'r': return router_.watch(match_.setup(), Router::Place::Instead);
      case keys::kEscape: return router_.back();
      default:
        if (is_position_key(key)) take_position_key(router_, key, match_);
    }
  }

  void update(Micros now) override {
    const bool was_over = match_.over();
    live_->update(now);
    if (!was_over && match_.forfeited()) router_.report(live_->forfeit_reason());
  }
  Micros deadline() const override { return live_->deadline(); }
  void add_watches(std::vector<Watch>& watches) const override { live_->add_watches(watches); }
  Progress work() override { return live_->think() ? Progress::Busy : Progress::Idle; }

  void enter(Micros now) override {
    if (!std::exchange(begun_, true)) live_->start(now);
  }
  void interrupt() override { live_->stop(); }
  void close() override {
    if (match_.total().pieces > 0) games_.save_bot_game(live_->replay_with_result());
  }

  Traits traits() const override {
    return {.rules = match_.setup().rules, .smallest = smallest_window(match_.sides())};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const TextRows keys = {key_row("↑ ↓", "speed " + live_->clock().speed_text()),
                           key_row("spc", live_->running() ? "pause" : "play"),
                           key_row("r", "again"), escape_key_row("back")};
    Scene scene{.moving = live_->running() && !live_->clock().sped_up()};
    const bool cramped = lay_out(canvas.size(), *match_.setup().rules, match_.sides()).cramped();
    (cramped ? scene.legend : scene.status) = keys;
    draw_scene(canvas, theme, match_, scene);
  }

 private:
  Router& router_;
  GameLibrary& games_;
  MatchPtr live_;
  const Match& match_;
  bool begun_ = false;
};

}  // namespace

ScreenPtr watch_screen(Router& router, GameLibrary& games, MatchPtr live) {
  return std::make_unique<WatchScreen>(router, games, std::move(live));
}

}  // namespace blocks
