// Bots at play, at a speed of the viewer's choosing.
#include "live/game_clock.hpp"
#include "screens/screen.hpp"
#include "view/scene.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class WatchScreen : public Screen {
 public:
  WatchScreen(Context& context, Setup setup)
      : Screen(context),
        live_(with_bots(std::move(setup))),
        match_(live_.match()),
        clock_(match_.time()) {
    clock_.start(context.now);
  }

  void key(const Key& key) override {
    switch (key.code) {
      case keys::kSpace:
      case 'p':
        return clock_.running() || match_.over() ? clock_.stop() : clock_.start(context().now);
      case keys::kUp:
      case '+': return clock_.change_speed(1);
      case keys::kDown:
      case '-': return clock_.change_speed(-1);
      case 'r':
        return context().go(Context::Route::Replace,
                            open_watch(context(), context().seeded(match_.setup())));
      case keys::kEscape: return context().back();
      default: return;
    }
  }

  // If the bots cannot think as fast as the clock runs, the clock waits for them.
  void update() override {
    constexpr Ms kLongestStep = 250;
    clock_.update(context().now);
    if (clock_.time() > match_.time() + kLongestStep) clock_.set(match_.time() + kLongestStep);
    live_.advance_to(clock_.time());
    if (match_.over()) clock_.stop();
  }

  Micros deadline() const override { return clock_.when(live_.next_event()); }

  bool work() override {
    live_.think();
    return live_.thinking();
  }

  void interrupt() override { clock_.stop(); }

  void close() override {
    if (match_.total().pieces == 0) return;
    context().later(
        [&archive = context().archive, replay = live_.sealed()] { archive.keep_bot_game(replay); });
  }

  Size smallest() const override { return smallest_window(match_.sides()); }

  void draw(Canvas& canvas) override {
    const TextRows keys = {key_row("↑ ↓", "speed " + clock_.speed_text()),
                           key_row("spc", clock_.running() ? "pause" : "play"),
                           key_row("r", "again"), key_row("esc", "back")};
    draw_scene(canvas, context().theme(*match_.setup().rules), match_, {.status = keys});
  }

 private:
  LiveMatch live_;
  const Match& match_;
  GameClock clock_;
};

}  // namespace

ScreenPtr open_watch(Context& context, Setup setup) {
  return std::make_unique<WatchScreen>(context, std::move(setup));
}

}  // namespace blocks
