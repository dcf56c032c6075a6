// The screen on which an online match is played or watched. The OnlineSession runs the match. This
// screen draws it, passes keys to it, and says why it is stopped when it has to wait.
#include "screens/match_common.hpp"
#include "view/controls.hpp"
#include "view/effects.hpp"
#include "view/match_view.hpp"

namespace blocks {
namespace {

// Formats a time in whole seconds, rounded up, such as "12 s".
std::string seconds_left_text(Micros time) {
  return std::to_string((std::max<Micros>(time, 0) + kSecond - 1) / kSecond) + " s";
}

class OnlineMatchScreen final : public Screen {
 public:
  explicit OnlineMatchScreen(AppContext& app) : app_(app) {
    if (!spectating()) live_->set_observer(&sounds_);
  }

  void on_key(const Keystroke& key) override {
    if (ended()) return;
    if (key.action() && running()) {
      live_->handle_key(key);
      app_.explain_buttons(key, rules());
    }
    if (key.action() || key.type == KeyEventType::Repeat) return;

    const bool paused = match_->waiting() == Waiting::OwnPause;
    if (is_leave_key(key)) {
      session_->leave_match();
    } else if (key.is(Command::Target)) {
      if (running()) live_->step_targeting(0);
    } else if (key.is(Command::Pause) && many_sides()) {
      if (!spectating()) app_.store.notices.show_info("A match of more than two cannot be paused");
    } else if (key.is(Command::Pause) || (paused && key.code == keys::kEnter)) {
      if (match_->pause_time_left() <= 0)
        app_.store.notices.show_error("you have used up your minute of pause time");
      match_->set_paused(!paused);
    }
  }

  std::optional<Question> question_before(const Keystroke& key) const override {
    if (spectating() || ended() || match_->waiting() == Waiting::Leaving) return std::nullopt;
    const std::string cost = cost_of_leaving();
    if (key.is(Command::Quit)) return press_again(cost, key, "quit");
    if (is_leave_key(key)) return press_again(cost, key, "leave");
    return std::nullopt;
  }

  void on_raw_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Release && running()) live_->handle_key(key);
  }

  Micros deadline() const override { return running() ? live_->deadline() : next_frame_; }

  void update(Micros now) override {
    now_ = now;
    if (now >= next_frame_) next_frame_ = now + kAnimationInterval;
    if (session_->match() == match_) {
      match_->update(now);
      return;
    }
    // The session has ended the match. If that was by a top-out, the ending effect plays first.
    if (!ended()) {
      ended_at_ = now;
      const bool won = match_->displayed_match().won_round(0);
      app_.speaker.play(SoundEffect{won ? Sound::LevelUp : Sound::GameOver});
    }
    const Match& confirmed = match_->lockstep()->match();
    const bool topped_out = confirmed.over() && !confirmed.forfeited_side();
    if (!topped_out || ending_time() >= kEndingEffect) app_.router.back();
  }

  void draw_wells(Canvas& canvas, const Theme& theme) override {
    view_.draw_wells(canvas, theme, match_->displayed_match());
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Match& match = match_->displayed_match();
    const Waiting waiting = ended() ? Waiting::No : match_->waiting();
    const bool stopped = waiting != Waiting::No;
    const int count_in = spectating() ? 0 : live_->count_in_number();
    Scene scene{.idle_status = idle_status(),
                .count_in = count_in,
                .time_since_end = ending_time(),
                .show_effects = !stopped && count_in == 0,
                .show_captions = !stopped,
                .hide_pieces = waiting == Waiting::OwnPause || waiting == Waiting::OpponentPause};
    if (is_out() && !stopped) scene.status = status_while_out();
    if (session_->link_down() && !stopped) scene.status = {link_status()};
    const bool at_keyboard = !spectating() && live_->key_set(0);
    if (at_keyboard && match.total().pieces < kPiecesWithKeysInWell &&
        should_show_legend(app_, match))
      scene.keys_in_well[0] = piece_controls(app_.usable_keys, KeySet::Solo, rules());
    if (at_keyboard && !is_out()) add_target_key_hint(scene, match, app_.usable_keys);
    view_.draw(canvas, theme, match, std::move(scene));
    if (stopped) draw_dialog_box(canvas, theme, Rect::of(canvas.size()), waiting_message(waiting));
  }

  Progress think() override { return session_->think() ? Progress::Busy : Progress::Idle; }

  void on_enter(Micros now) override { update(now); }
  void on_interrupt() override { match_->set_paused(true); }
  void on_close() override {
    if (!spectating()) live_->set_observer(nullptr);
  }

  Traits traits() const override {
    return {.rules = &rules(),
            .min_window = min_window_size(2),
            .clears_canvas_itself = true,
            .playing = running(),
            .notices_at_bottom = true,
            .pauses_without_focus = false};
  }

 private:
  using Waiting = OnlineMatch::Waiting;

  const Rules& rules() const { return *match_->displayed_match().setup().rules; }
  bool spectating() const { return live_ == nullptr; }
  bool ended() const { return ended_at_ != kNever; }
  bool running() const { return !spectating() && live_->running() && !ended(); }
  bool many_sides() const { return match_->displayed_match().sides() > 2; }
  bool is_out() const { return !spectating() && many_sides() && live_->match().game().over(); }
  bool is_leave_key(const Keystroke& key) const {
    return spectating() ? key.code == keys::kEscape
                        : key.code == 'l' && (!running() || is_out()) && !key.action();
  }
  Ms ending_time() const {
    return ended() ? ending_effect_time(app_.settings(), now_ - ended_at_) : 0;
  }

  std::string cost_of_leaving() const {
    if (!many_sides())
      return session_->link_down() ? "This ends the match with no winner."
                                   : "This forfeits the match.";
    return session_->hosting() ? "This ends the match for everyone." : "The others will play on.";
  }

  TextRows status_while_out() const {
    if (live_->match().game().ending() != Ending::Left) return {};
    return {{"Your link fell behind. You are back in the next round", Tone::Warn}};
  }

  TextRow link_status() const {
    if (session_->link_down()) return {"Connection lost", Tone::Bad};
    const std::optional<Micros> round_trip = session_->round_trip();
    if (!round_trip) return {"", Tone::Dim};
    return {"ping " + std::to_string(*round_trip / kMillisecond) + " ms", Tone::Dim};
  }

  TextRows idle_status() const {
    TextRows status = {link_status()};
    if (const int count = session_->spectator_count(); count > 0)
      status.push_back({std::to_string(count) + " watching", Tone::Dim});
    if (spectating()) status.push_back(escape_key_row("leave"));
    if (is_out()) status.push_back(key_row("l", "leave"));
    if (match_->is_duel())
      status.push_back(key_row(app_.usable_keys.label(Command::Pause), "pause"));
    return status;
  }

  TextRows waiting_message(Waiting waiting) const {
    constexpr int kKeyWidth = 3;
    if (spectating()) {
      return {centred_row("WAITING", Tone::Strong),
              centred_row("A player paused or disconnected"),
              {},
              escape_key_row("leave")};
    }
    if (waiting == Waiting::Leaving) return {centred_row("LEAVING", Tone::Strong)};
    if (waiting == Waiting::OwnPause) {
      return {centred_row("PAUSED", Tone::Strong),
              centred_row(seconds_left_text(match_->pause_time_left()) + " of pause time left",
                          Tone::Dim),
              {},
              key_row(app_.usable_keys.label(Command::Pause), "resume", kKeyWidth),
              key_row("l", "forfeit and leave", kKeyWidth)};
    }
    const bool waits_for_many = many_sides() && (session_->hosting() || !session_->link_down());
    const std::string opponent = waits_for_many ? "the others" : session_->peer_name();
    if (session_->link_down()) {
      const Micros time_left =
          std::min(match_->wait_time_left(), ReliableChannel::kMaxSilence - session_->silent_for());
      return {centred_row("CONNECTION LOST", Tone::Bad),
              centred_row((session_->hosting() ? "Waiting for " : "Reconnecting to ") + opponent),
              centred_row(seconds_left_text(time_left) + " at most", Tone::Dim),
              {},
              key_row("l", many_sides() ? "leave" : "leave with no winner", kKeyWidth)};
    }
    return {centred_row(waiting == Waiting::OpponentPause ? "PAUSED" : "WAITING", Tone::Strong),
            centred_row("Waiting for " + opponent),
            centred_row(seconds_left_text(match_->wait_time_left()) + " at most", Tone::Dim),
            {},
            key_row("l", many_sides() ? "leave" : "forfeit and leave", kKeyWidth)};
  }

  AppContext& app_;
  OnlineSessionPtr session_ = app_.online;
  std::shared_ptr<OnlineMatch> match_ = session_->match();
  LiveMatch* live_ = match_->live();
  MatchSounds sounds_{app_.speaker};
  MatchView view_;
  Micros now_ = 0;
  Micros next_frame_ = 0;
  Micros ended_at_ = kNever;
};

}  // namespace

void open_online_match(AppContext& app) {
  app.router.open(std::make_unique<OnlineMatchScreen>(app));
}

}  // namespace blocks
