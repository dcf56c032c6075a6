// The replay viewer, which plays a recorded game with seeking, stepping and a variable speed.
#include <algorithm>

#include "formats/rounds.hpp"
#include "screens/match_common.hpp"
#include "view/match_view.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class ReplayScreen : public Screen {
 public:
  ReplayScreen(AppContext& app, Replay replay) : app_(app), replay_(std::move(replay)) {
    if (const std::string difference = playback_.verify(); !difference.empty())
      app_.store.notices.show_error(mismatch_warning(difference));
    playback_.seek(0);
    if (match_.sides() > 1) rounds_ = rounds_of(replay_);
  }

  void on_key(const Keystroke& key) override {
    constexpr Ms kSeekStep = 5000;
    if (key.code >= '0' && key.code <= '9') {
      const std::int64_t tenths = key.code - '0';
      seek(static_cast<Ms>(replay_.duration * tenths / 10));
      return;
    }
    switch (key.code) {
      case keys::kSpace:
      case 'p': toggle_pause(key.time); break;
      case keys::kLeft: seek(match_.time() - kSeekStep); break;
      case keys::kRight: seek(match_.time() + kSeekStep); break;
      case keys::kHome: seek(0); break;
      case keys::kEnd: seek(replay_.duration); break;
      case keys::kUp: clock_.change_speed(1); break;
      case keys::kDown: clock_.change_speed(-1); break;
      case ',': step_by_pieces(-1); break;
      case '.': step_by_pieces(1); break;
      case '[': step_by_rounds(-1); break;
      case ']': step_by_rounds(1); break;
      case 't': take_over(); break;
      case 'v': open_review(app_, replay_); break;
      case keys::kEscape: app_.router.back(); break;
      default:
        if (is_position_key(key)) handle_position_key(app_, key, match_);
    }
  }

  Micros deadline() const override { return clock_.real_time_of(playback_.next_event_time()); }

  void update(Micros now) override {
    if (!clock_.running()) return;
    clock_.update(now);
    playback_.seek(clock_.time());
    if (playback_.at_end()) clock_.stop();
  }

  // The keys are listed beside the well if there is room, or else on a line below the status line.
  // Failing that, they replace the seek bar while the replay is paused.
  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kMinPanelWidthForKeys = 26;
    const Rect window = Rect::of(canvas.size());
    const Layout layout = lay_out(canvas.size(), *replay_.setup.rules, match_.sides());
    const Rect hint_line = window.row(layout.status_row + 1);
    const bool keys_beside_well =
        match_.sides() == 1 && layout.sides[0].right.width >= kMinPanelWidthForKeys;
    const bool keys_on_hint_line = !keys_beside_well && hint_line.bottom() <= window.bottom();
    const bool keys_listed = keys_beside_well || keys_on_hint_line;

    const TextRows hints = key_hints("speed");
    Scene scene{.legend = hints, .show_effects = clock_.running() && !clock_.sped_up()};
    if (layout.status_covers_floor()) {
      put_status_in_panels(scene, layout);
    } else if (keys_listed || clock_.running()) {
      scene.status = status_line(window.width, keys_listed);
    } else {
      scene.status = hints;
    }
    scene.under_hold = round_rows();
    view_.draw(canvas, theme, match_, std::move(scene));
    if (keys_on_hint_line) draw_hint_line(canvas, theme, hint_line.y, hints);
  }

  void on_enter(Micros now) override {
    if (!started_) clock_.start(now);
    started_ = true;
  }

  void on_interrupt() override { clock_.stop(); }

  Traits traits() const override {
    return {.rules = replay_.setup.rules,
            .min_window = min_window_size(match_.sides()),
            .clears_canvas_itself = true};
  }

 private:
  void toggle_pause(Micros now) {
    if (clock_.running()) {
      clock_.stop();
    } else {
      if (playback_.at_end()) seek(0);
      clock_.start(now);
    }
  }

  void seek(Ms time) {
    playback_.seek(time);
    clock_.set(match_.time());
  }

  void step_by_pieces(int count) {
    playback_.seek_piece(std::max(match_.total().pieces + count, 0));
    clock_.set(match_.time());
    clock_.stop();
  }

  void step_by_rounds(int count) {
    const int index = std::max(match_.round() - replay_.setup.first_round + count, 0);
    if (index < std::ssize(rounds_)) seek(rounds_[index].start);
  }

  void take_over() {
    if (match_.over() || (replay_.setup.source && match_.round_over())) step_by_pieces(-1);
    take_over_replay(app_, playback_.replay_so_far());
  }

  // ---- Drawing ----

  TextRow pause_hint() const { return key_row("spc", clock_.running() ? "pause" : "play"); }

  TextRows key_hints(const std::string& speed_label) const {
    TextRows hints = {
        pause_hint(),           key_row("← →", "seek"),        key_row("↑ ↓", speed_label),
        key_row(", .", "step"), take_over_hint(replay_.setup), key_row("v", "review")};
    append(hints, position_key_hints(app_.usable_keys));
    hints.push_back(escape_key_row("back"));
    return hints;
  }

  TextRows round_rows() const {
    if (rounds_.size() < 2 && match_.round() == 0) return {};
    TextRows rows = {{}, {"ROUND", Tone::Dim}, {std::to_string(match_.round() + 1), Tone::Strong}};
    if (rounds_.size() < 2) return rows;
    rows.back().first += "/" + std::to_string(rounds_.back().number + 1);
    append(rows, {{}, {"[ ]", Tone::Strong}, {"skip", Tone::Dim}});
    return rows;
  }

  // Returns a text such as "0:12.3 ───●──── 0:31.0".
  std::string seek_bar(int width) const {
    const std::string time = clock_text(match_.time(), 1) + " ";
    const std::string duration = " " + clock_text(replay_.duration, 1);
    const int bar_width = width - text_width(time) - text_width(duration);
    const std::int64_t marker_x =
        std::int64_t{bar_width - 1} * match_.time() / std::max(replay_.duration, 1);
    std::string bar;
    for (int x = 0; x < bar_width; ++x) bar += x == marker_x ? "●" : "─";
    return time + bar + duration;
  }

  // If the keys are not listed elsewhere, the hints for pause and Esc follow the seek bar.
  TextRows status_line(int width, bool keys_listed) const {
    constexpr int kMaxSeekBarWidth = 64;
    constexpr int kSpeedWidth = 7;
    constexpr int kHintsWidth = 24;
    constexpr int kMinWidthForHints = 64;
    const bool with_hints = !keys_listed && width >= kMinWidthForHints;
    const int free_width = width - kSpeedWidth - (with_hints ? kHintsWidth : 0);
    TextRows status = {
        {seek_bar(std::min(free_width, kMaxSeekBarWidth)) + "  " + clock_.speed_text()}};
    if (with_hints) append(status, {pause_hint(), escape_key_row("back")});
    return status;
  }

  // A status line would hide the floor of the well, so the side panels show the speed and the seek
  // bar. A versus match has no room for the seek bar, but it shows a clock of its own.
  void put_status_in_panels(Scene& scene, const Layout& layout) const {
    constexpr int kMinSeekBarWidth = 20;
    if (match_.sides() == 1) {
      const Rect notes_area = layout.sides[0].left.inset(1, 0);
      scene.notes = {{seek_bar(std::max(notes_area.width, kMinSeekBarWidth))}};
      scene.legend = key_hints("speed " + clock_.speed_text());
    } else {
      scene.legend = {pause_hint(), key_row("← →", "seek"), key_row("↑ ↓", clock_.speed_text()),
                      escape_key_row("back")};
    }
  }

  AppContext& app_;
  Replay replay_;
  Checkpoints checkpoints_;
  Playback playback_{replay_, &checkpoints_};
  const Match& match_ = playback_.match();
  // A solo game leaves this empty.
  std::vector<RoundSummary> rounds_;
  MatchView view_;
  GameClock clock_{0};
  bool started_ = false;
};

}  // namespace

void open_replay(AppContext& app, Replay replay) {
  app.router.open(std::make_unique<ReplayScreen>(app, std::move(replay)));
}

}  // namespace blocks
