// An online match, played or watched. The Online runs it; this shows it, sounds it and takes keys.
#include "audio/sounds.hpp"
#include "screens/play_scene.hpp"
#include "view/controls.hpp"
#include "view/effects.hpp"

namespace blocks {
namespace {

class OnlinePlayScreen final : public Screen, MatchObserver {
 public:
  OnlinePlayScreen(AppContext& app, OnlineSessionPtr online)
      : app_(app), online_(std::move(online)), match_(online_->match()), live_(match_->live()) {
    if (live_ != nullptr) live_->set_observer(this);
  }

  void on_key(const Keystroke& key) override {
    if (ended_ != kNever) return;
    if (key.action() && running()) {
      return live_->handle_key(key);
    }
    if (key.type == KeyEventType::Repeat || key.action()) return;
    const bool paused = match_->waiting() == OnlineMatch::Waiting::OwnPause;
    if (live_ == nullptr ? key.code == keys::kEscape : key.code == 'l' && !running()) {
      online_->leave();
    } else if (key.is(Command::Pause) || (paused && key.code == keys::kEnter)) {
      if (match_->pause_time_left() <= 0)
        app_.store.notices.show_error("your minute of pauses is used up");
      match_->set_paused(!paused);
    }
  }

  void on_raw_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Release && running()) live_->handle_key(key);
  }

  void on_enter(Micros now) override { update(now); }

  // The last top-out stays on show for a moment.
  void update(Micros now) override {
    now_ = now;
    if (now >= next_frame_) next_frame_ = now + kSecond / kFramesPerSecond;
    if (online_->match() == match_) return match_->update(now);
    const Match& match = match_->lockstep()->match();
    if (ended_ == kNever)
      app_.speaker.play(
          SoundEffect{match_->displayed_match().won_round(0) ? Sound::LevelUp : Sound::GameOver});
    ended_ = std::min(ended_, now);
    if (!match.over() || match.forfeited_side() || after_end() >= kEndingEffect) app_.router.back();
  }

  Micros deadline() const override { return running() ? live_->deadline() : next_frame_; }
  Progress think() override {
    return running() && live_->think() ? Progress::Busy : Progress::Idle;
  }
  void on_interrupt() override { match_->set_paused(true); }
  void on_close() override {
    if (live_ != nullptr) live_->set_observer(nullptr);
  }

  Traits traits() const override {
    return {.rules = match_->displayed_match().setup().rules,
            .min_window = min_window_size(2),
            .clears_canvas_itself = true,
            .playing = running(),
            .notices_at_bottom = true,
            .pauses_without_focus = false};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    using Waiting = OnlineMatch::Waiting;
    const Match& match = match_->displayed_match();
    const Waiting waiting = ended_ == kNever ? match_->waiting() : Waiting::No;
    const bool paused = waiting == Waiting::OwnPause || waiting == Waiting::OpponentPause;
    Scene scene{.idle_status = {link_state()},
                .count_in = live_ != nullptr ? live_->count_in_number() : 0,
                .time_since_end = after_end(),
                .show_effects =
                    waiting == Waiting::No && (live_ == nullptr || live_->count_in_number() == 0),
                .show_captions = waiting == Waiting::No,
                .hide_pieces = paused};
    if (live_ == nullptr) scene.idle_status.push_back(escape_key_row("leave"));
    if (online_->spectator_count() > 0)
      scene.idle_status.push_back(
          {std::to_string(online_->spectator_count()) + " watching", Tone::Dim});
    if (live_ != nullptr)
      scene.idle_status.push_back(key_row(app_.usable_keys.label(Command::Pause), "pause"));
    if (online_->link_down() && waiting == Waiting::No) scene.status = {link_state()};
    if (live_ != nullptr && live_->key_set(0) && match.total().pieces < 2 &&
        wants_legend(app_, match))
      scene.keys_in_well[0] = piece_controls(app_.usable_keys, KeySet::Solo, *match.setup().rules);
    view_.draw(canvas, theme, match, std::move(scene));
    if (waiting != Waiting::No)
      draw_dialog_box(canvas, theme, {0, 0, canvas.size().columns, canvas.size().rows},
                      words_while(waiting));
  }

 private:
  bool running() const { return live_ != nullptr && live_->running() && ended_ == kNever; }
  Ms after_end() const {
    if (ended_ == kNever) return 0;
    return app_.settings().effects
               ? static_cast<Ms>(std::min<Micros>((now_ - ended_) / kMillisecond, kEndingEffect))
               : kEndingEffect;
  }

  void on_action(int /*side*/, Action action) override {
    app_.speaker.play(sound_effect_for(action));
  }

  void on_event(int side, const Event& event) override {
    if (side != 0) return;
    app_.speaker.play(sound_effect_for(event));
  }

  TextRow link_state() const {
    if (online_->link_down()) return {"The link is down", Tone::Bad};
    const std::optional<Micros> trip = online_->round_trip();
    return {trip ? "round trip " + std::to_string(*trip / kMillisecond) + " ms" : "", Tone::Dim};
  }

  TextRows words_while(OnlineMatch::Waiting waiting) const {
    const auto seconds = [](Micros time) {
      return std::to_string((std::max<Micros>(time, 0) + kSecond - 1) / kSecond) + " s";
    };
    const std::string other = match_->displayed_match().setup().name_of(1);
    if (live_ == nullptr) {
      return {centred_row("WAITING", Tone::Strong),
              centred_row("A pause, or a link is down"),
              {},
              escape_key_row("leave")};
    }
    if (waiting == OnlineMatch::Waiting::OwnPause) {
      return {centred_row("PAUSED", Tone::Strong),
              centred_row(seconds(match_->pause_time_left()) + " of yours left", Tone::Dim),
              {},
              key_row(app_.usable_keys.label(Command::Pause), "play on", 3),
              key_row("l", "leave, and forfeit", 3)};
    }
    const bool down = online_->link_down();
    const Micros left =
        std::min(match_->wait_time_left(),
                 down ? ReliableChannel::kMaxSilence - online_->silent_for() : kNever);
    return {down
                ? centred_row("THE LINK IS DOWN", Tone::Bad)
                : centred_row(waiting == OnlineMatch::Waiting::OpponentPause ? "PAUSED" : "WAITING",
                              Tone::Strong),
            centred_row(down && !online_->hosting() ? "Calling " + other : "Waiting for " + other),
            centred_row(seconds(left) + " at most", Tone::Dim),
            {},
            key_row("l", down ? "leave, with no winner" : "leave, and forfeit", 3)};
  }

  AppContext& app_;
  OnlineSessionPtr online_;
  std::shared_ptr<OnlineMatch> match_;
  LiveMatch* live_;  // null for a spectator
  MatchView view_;
  Micros now_ = 0;
  Micros next_frame_ = 0;
  Micros ended_ = kNever;
};

}  // namespace

void open_online_match(AppContext& app) {
  app.router.open(std::make_unique<OnlinePlayScreen>(app, app.online));
}

}  // namespace blocks
