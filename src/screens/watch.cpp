// The screen that shows bots playing, at a speed that the viewer can change.
#include "screens/match_common.hpp"
#include "view/match_view.hpp"

namespace blocks {
namespace {

class WatchScreen : public Screen {
 public:
  WatchScreen(AppContext& app, const Setup& setup) : app_(app), live_(setup) {
    app.start_tbp_bot(live_);
  }

  void on_key(const Keystroke& key) override {
    switch (key.code) {
      case keys::kSpace:
      case 'p': toggle_pause(key.time); break;
      case keys::kUp:
      case '+': live_.clock().change_speed(1); break;
      case keys::kDown:
      case '-': live_.clock().change_speed(-1); break;
      case 'r': open_watch(app_, match_.setup(), Place::ReplaceCurrent); break;
      case keys::kEscape: app_.router.back(); break;
      default:
        if (is_position_key(key)) handle_position_key(app_, key, match_);
    }
  }

  Micros deadline() const override { return live_.deadline(); }
  void add_watches(std::vector<Watch>& watches) const override { live_.add_watches(watches); }

  void update(Micros now) override {
    const bool was_over = match_.over();
    live_.update(now);
    if (!was_over && match_.forfeited_side()) app_.store.notices.log_error(live_.forfeit_reason());
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const TextRows hints = {key_row("↑ ↓", "speed " + live_.clock().speed_text()),
                            key_row("spc", live_.running() ? "pause" : "play"),
                            key_row("r", "restart"), escape_key_row("back")};
    Scene scene{.show_effects = live_.running() && !live_.clock().sped_up()};
    if (lay_out(canvas.size(), *match_.setup().rules, match_.sides()).status_covers_floor()) {
      scene.legend = hints;
    } else {
      scene.status = hints;
    }
    view_.draw(canvas, theme, match_, std::move(scene));
  }

  Progress think() override { return live_.think() ? Progress::Busy : Progress::Idle; }

  void on_enter(Micros now) override {
    if (!started_) live_.start(now);
    started_ = true;
  }

  void on_interrupt() override { live_.stop(); }

  void on_close() override {
    if (match_.total().pieces > 0) app_.store.games.save_bot_game(live_.replay_with_result());
  }

  Traits traits() const override {
    return {.rules = match_.setup().rules,
            .min_window = min_window_size(match_.sides()),
            .clears_canvas_itself = true};
  }

 private:
  void toggle_pause(Micros now) {
    if (live_.running()) {
      live_.stop();
    } else {
      live_.start(now);
    }
  }

  AppContext& app_;
  LiveMatch live_;
  const Match& match_ = live_.match();
  MatchView view_;
  bool started_ = false;
};

}  // namespace

void open_watch(AppContext& app, const Setup& setup, Place place) {
  app.router.open(std::make_unique<WatchScreen>(app, with_bots(app.new_game_setup(setup))), place);
}

}  // namespace blocks
