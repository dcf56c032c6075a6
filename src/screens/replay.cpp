// The replay viewer.
#include <utility>

#include "formats/playback.hpp"
#include "live/game_clock.hpp"
#include "screens/position_keys.hpp"
#include "screens/screens.hpp"
#include "view/match_view.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr Ms kSeekStep = 5000;

class ReplayScreen : public Screen {
 public:
  ReplayScreen(AppContext& app, Replay replay)
      : app_(app),
        replay_(std::move(replay)),
        playback_(replay_, &checkpoints_),
        match_(playback_.match()) {
    if (const std::string difference = playback_.verify(); !difference.empty())
      app_.store.notices.show_error(mismatch_warning(difference));
    playback_.seek(0);
  }

  void on_enter(Micros now) override {
    if (!std::exchange(begun_, true)) clock_.start(now);
  }

  void on_key(const Keystroke& key) override {
    if (key.code >= '0' && key.code <= '9') {
      return seek(static_cast<Ms>(std::int64_t{replay_.duration} * (key.code - '0') / 10));
    }
    switch (key.code) {
      case keys::kSpace:
      case 'p': return toggle(key.time);
      case keys::kLeft: return seek(match_.time() - kSeekStep);
      case keys::kRight: return seek(match_.time() + kSeekStep);
      case keys::kHome: return seek(0);
      case keys::kEnd: return seek(replay_.duration);
      case keys::kUp: return clock_.change_speed(1);
      case keys::kDown: return clock_.change_speed(-1);
      case ',': return step(-1);
      case '.': return step(1);
      case 't': return play_on();
      case 'v': return open_review(app_, replay_);
      case keys::kEscape: return app_.router.back();
      default:
        if (is_position_key(key)) take_position_key(app_, key, match_);
    }
  }

  void update(Micros now) override {
    if (!clock_.running()) return;
    clock_.update(now);
    playback_.seek(clock_.time());
    if (playback_.at_end()) clock_.stop();
  }

  Micros deadline() const override { return clock_.real_time_of(playback_.next_event_time()); }

  void on_interrupt() override { clock_.stop(); }
  Traits traits() const override {
    return {.rules = replay_.setup.rules,
            .min_window = min_window_size(match_.sides()),
            .clears_canvas_itself = true};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    TextRows keys = {key_row("spc", clock_.running() ? "pause" : "play"),
                     key_row("← →", "seek"),
                     key_row("↑ ↓", "speed"),
                     key_row(", .", "by piece"),
                     key_row("t", "take over"),
                     key_row("v", "review")};
    append(keys, position_key_rows(app_.usable_keys));
    keys.push_back(escape_key_row("back"));
    Scene scene{.legend = keys, .show_effects = clock_.running() && !clock_.sped_up()};
    const Layout layout = lay_out(canvas.size(), *replay_.setup.rules, match_.sides());
    const auto [columns, rows] = canvas.size();
    const bool listed = match_.sides() == 1 && layout.sides[0].right.width >= 26;
    const bool below = !listed && layout.status_row + 1 < rows;
    if (layout.status_covers_floor()) {  // the floor stays on show; versus has a clock of its own
      scene.legend[2].second += " " + clock_.speed_text();
      if (match_.sides() == 1) {
        scene.notes = {{progress(std::max(layout.sides[0].left.width - 2, 20))}};
      } else {
        scene.legend = {keys[0], keys[1], key_row("↑ ↓", clock_.speed_text()), keys.back()};
      }
    } else if (listed || below || clock_.running()) {
      const bool cued = !listed && !below && columns >= 64;  // a pause shows the rest of the keys
      const int width = std::min(columns - (cued ? 31 : 7), 64);
      scene.status = {{progress(width) + "  " + clock_.speed_text()}};
      if (cued) append(scene.status, {keys.front(), keys.back()});
    } else {
      scene.status = keys;
    }
    view_.draw(canvas, theme, match_, std::move(scene));
    if (below) draw_hint_line(canvas, theme, layout.status_row + 1, keys);
  }

 private:
  std::string progress(int width) const {
    std::string text = clock_text(match_.time(), 1) + " ";
    const std::string end = " " + clock_text(replay_.duration, 1);
    const int length = width - text_width(text) - text_width(end);
    const std::int64_t done =
        std::int64_t{length - 1} * match_.time() / std::max(replay_.duration, 1);
    for (int x = 0; x < length; ++x) text += x == done ? "●" : "─";
    return text + end;
  }

  void toggle(Micros now) {
    if (clock_.running()) return clock_.stop();
    if (playback_.at_end()) seek(0);
    clock_.start(now);
  }

  void seek(Ms time) {
    playback_.seek(time);
    clock_.set(match_.time());
  }

  void step(int by) {
    playback_.seek_piece(std::max(match_.total().pieces + by, 0));
    clock_.set(match_.time());
    clock_.stop();
  }

  void play_on() {
    if (match_.over()) step(-1);
    take_over_replay(app_, playback_.replay_so_far());
  }

  AppContext& app_;
  Replay replay_;
  Checkpoints checkpoints_;
  Playback playback_;
  const Match& match_;
  MatchView view_;
  GameClock clock_{0};
  bool begun_ = false;
};

}  // namespace

void open_replay(AppContext& app, Replay replay) {
  app.router.open(std::make_unique<ReplayScreen>(app, std::move(replay)));
}

}  // namespace blocks
