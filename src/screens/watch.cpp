// Bots at play, at a speed of the viewer's choosing.
#include <utility>

#include "screens/position_keys.hpp"
#include "screens/screens.hpp"
#include "view/match_view.hpp"

namespace blocks {
namespace {

class WatchScreen : public Screen {
 public:
  WatchScreen(AppContext& app, LiveMatchPtr live)
      : app_(app), live_(std::move(live)), match_(live_->match()) {}

  void on_key(const Keystroke& key) override {
    switch (key.code) {
      case keys::kSpace:
      case 'p': return live_->running() ? live_->stop() : live_->start(key.time);
      case keys::kUp:
      case '+': return live_->clock().change_speed(1);
      case keys::kDown:
      case '-': return live_->clock().change_speed(-1);
      case 'r': return open_watch(app_, match_.setup(), Place::ReplaceCurrent);
      case keys::kEscape: return app_.router.back();
      default:
        if (is_position_key(key)) take_position_key(app_, key, match_);
    }
  }

  void update(Micros now) override {
    const bool was_over = match_.over();
    live_->update(now);
    if (!was_over && match_.forfeited_side()) app_.store.notices.log_error(live_->forfeit_reason());
  }
  Micros deadline() const override { return live_->deadline(); }
  void add_watches(std::vector<Watch>& watches) const override { live_->add_watches(watches); }
  Progress think() override { return live_->think() ? Progress::Busy : Progress::Idle; }

  void on_enter(Micros now) override {
    if (!std::exchange(begun_, true)) live_->start(now);
  }
  void on_interrupt() override { live_->stop(); }
  void on_close() override {
    if (match_.total().pieces > 0) app_.store.games.save_bot_game(live_->replay_with_result());
  }

  Traits traits() const override {
    return {.rules = match_.setup().rules,
            .min_window = min_window_size(match_.sides()),
            .clears_canvas_itself = true};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const TextRows keys = {key_row("↑ ↓", "speed " + live_->clock().speed_text()),
                           key_row("spc", live_->running() ? "pause" : "play"),
                           key_row("r", "again"), escape_key_row("back")};
    Scene scene{.show_effects = live_->running() && !live_->clock().sped_up()};
    const bool cramped =
        lay_out(canvas.size(), *match_.setup().rules, match_.sides()).status_covers_floor();
    (cramped ? scene.legend : scene.status) = keys;
    view_.draw(canvas, theme, match_, std::move(scene));
  }

 private:
  AppContext& app_;
  LiveMatchPtr live_;
  const Match& match_;
  MatchView view_;
  bool begun_ = false;
};

}  // namespace

void open_watch(AppContext& app, const Setup& setup, Place place) {
  const auto live = std::make_shared<LiveMatch>(with_bots(app.new_game_setup(setup)));
  app.start_tbp_bot(*live);
  app.router.open(std::make_unique<WatchScreen>(app, live), place);
}

}  // namespace blocks
