// A game in play. The LiveMatch runs it; this shows it, sounds it, and takes the keys around it.
#include <algorithm>
#include <utility>

#include "audio/sounds.hpp"
#include "formats/fumen_conversion.hpp"
#include "screens/advisor.hpp"
#include "screens/play_dialogs.hpp"
#include "screens/play_scene.hpp"
#include "screens/position_keys.hpp"
#include "screens/screens.hpp"
#include "view/effects.hpp"

namespace blocks {
namespace {

constexpr Ms kLongGame = 5 * 60'000;  // every mode asks before it throws this much away

class PlayScreen final : public Screen, MatchObserver {
 public:
  PlayScreen(const PlayNeeds& needs, MatchPtr live, Opening opening, RivalPtr rival)
      : app_(needs),
        live_(std::move(live)),
        match_(live_->match()),
        opening_(opening),
        rival_(std::move(rival)),
        best_splits_(rival_ ? std::shared_ptr<const Splits>(rival_, &rival_->pace)
                            : app_.games.best_splits(match_.setup())),
        traits_{.rules = match_.setup().rules,
                .smallest = smallest_window(rival_ ? 2 : match_.sides()),
                .keyboard_shared = live_->keyboard_shared(),
                .notices_below = true} {
    if (rival_) rivals_game_.emplace(rival_->replay);
    live_->set_observer(this);
  }

  void key(const Keystroke& key) override {
    if (filed_) return leave_early(key);
    if (key.action() && live_->running()) {
      if (live_->count() > 0) shown_.clear();
      live_->key(key);
      return react(key.time);
    }
    if (key.motion == Motion::Repeat && app_.keyboard.releases()) return;
    shown_.clear();
    if (key.is(Command::Restart)) return ask_to_restart();
    if (is_position_key(key)) return take_position(key);
    if ((key.is(Command::Undo) || key.is(Command::Redo)) && mode().undo) {
      key.is(Command::Undo) ? undo() : redo();
      live_->start(key.time);
      react(key.time);
    } else if (opening_ == Opening::Studying) {
      if (key.is(Command::Pause) || key.code == keys::kEnter) play_on(key.time);
    } else if (key.is(Command::Hint)) {
      hint();
    } else if (key.is(Command::Pause)) {
      app_.speaker.play(Cue{Sound::Pause});
      pause();
    }
  }

  void observe(const Keystroke& key) override {
    if (key.motion == Motion::Release) live_->key(key);
  }

  void update(Micros now) override {
    now_ = now;
    if (filed_ && after_end() == kEndingEffect) return show_results();
    if (!live_->running()) return;
    live_->update(now);
    if (rivals_game_ && match_.time() > 0) rivals_game_->seek(match_.time());
    react(now);
  }

  Micros deadline() const override {
    return match_.over() && after_end() < kEndingEffect ? now_ + kSecond / kFramesPerSecond
                                                        : live_->deadline();
  }
  void add_watches(std::vector<Watch>& watches) const override { live_->add_watches(watches); }
  void save() override {
    if (!filed_) live_->save();
  }

  Progress work() override {
    if (advisor_.think(match_.game())) return advisor_.busy() ? Progress::Busy : Progress::Changed;
    return live_->think() ? Progress::Busy : Progress::Idle;
  }

  void enter(Micros now) override {
    now_ = now;
    hidden_ = false;
    if (match_.over()) return end(now - kEndingEffect * kMillisecond);
    switch (opening_) {
      case Opening::Playing: return live_->start(now);
      case Opening::CountingIn: return play_on(now);
      case Opening::Paused: return pause();
      case Opening::Studying: return;
    }
  }

  void interrupt() override {
    if (live_->running()) pause();
  }

  void close() override {
    live_->set_observer(nullptr);
    if (!filed_ && !sandbox()) app_.games.suspend(live_->recording(), match_);
  }

  Traits traits() const override { return traits_; }

  void draw(Canvas& canvas, const Theme& theme) override {
    const bool studying = opening_ == Opening::Studying;
    Scene scene = play_scene(app_, *live_, *best_splits_,
                             hidden_    ? Showing::Nothing
                             : studying ? Showing::Position
                                        : Showing::Play);
    if (rivals_game_) {
      scene.rival = &rivals_game_->match();
      scene.comparison = standing_against(*rival_, match_.game());
    }
    scene.notes = advisor_.notes(app_.keys);
    scene.hint = advisor_.hint();
    scene.after_end = match_.over() ? after_end() : 0;
    scene.captioned = scene.captioned && (filed_ || !match_.over());
    shown_ = draw_scene(canvas, theme, match_, scene);
    if (!live_->running() || match_.round_over()) shown_.clear();
  }

  bool draw_piece(Canvas& canvas, const Theme& theme) override {
    for (int side = 0; side < std::ssize(shown_); ++side) {
      const Engine& engine = match_.game(side).engine();
      if (engine.in_play()) shown_[side].move_piece(canvas, theme, engine);
    }
    return !shown_.empty();
  }

 private:
  const Mode& mode() const { return *match_.setup().mode; }
  bool sandbox() const { return live_->name().empty(); }  // it has no file

  // ---- Following the match ----

  void on_action(int side, Action action) override {
    if (!is_shift_or_rotation(action)) shown_.clear();  // the score or the queue changes too
    if (side == 0) advisor_.moved(action);
    if (live_->key_set(side)) app_.speaker.play(cue_for(action));
  }

  void on_event(int side, const Event& event) override {
    shown_.clear();
    if (live_->key_set(side)) app_.speaker.play(cue_for(event));
    if (event.as<Ended>() != nullptr) advisor_.forget();
    if (const auto* lock = event.as<Locked>(); lock != nullptr && side == 0) {
      advisor_.locked(*lock);
      take_back_ = lock->fault && mode().undo && app_.settings.trainer;
    }
  }

  // To what the last step brought, now that the match is at rest.
  void react(Micros now) {
    if (std::exchange(take_back_, false)) {
      live_->undo();
      advisor_.mark_fault();
      live_->start(now);
    }
    if (match_.over()) end(now);
  }

  // ---- The end, which stays on show for a moment unless a key comes ----

  void end(Micros when) {
    ended_ = when;
    if (filed_) return show_results();
    if (!live_->forfeit_reason().empty()) app_.router.report(live_->forfeit_reason());
    const bool lost = match_.game().ending() == Ending::ToppedOut;
    app_.speaker.play(Cue{lost ? Sound::GameOver : Sound::LevelUp});
    if (mode().undo) {
      const auto finish = [this] {
        if (sandbox()) return restart();
        file();
        show_results();
      };
      return ask(top_out_dialog(match_, app_.keys, actions(), finish));
    }
    file();
    if (after_end() == kEndingEffect) show_results();
  }

  Ms after_end() const {
    const Micros age = app_.settings.effects ? (now_ - ended_) / kMillisecond : kEndingEffect;
    return static_cast<Ms>(std::min<Micros>(age, kEndingEffect));
  }

  void leave_early(const Keystroke& key) {
    if (key.is(Command::Restart) || key.time - ended_ >= kIgnoreKeysFor) show_results(&key);
  }

  void show_results(const Keystroke* key = nullptr) {
    app_.router.results({live_, best_splits_, ended_, rival_}, key);
  }

  // ---- The keys around the game ----

  void play_on(Micros now) {
    opening_ = Opening::CountingIn;
    live_->count_in(now, match_.setup().gravity ? app_.settings.count_in * kMillisecond : 0);
  }

  void hint() {
    if (live_->keyboard_shared() || match_.round_over()) return;
    live_->mark_assisted();
    std::vector<Shape> to_come;
    if (!match_.setup().gravity) to_come = snapshot_position(match_, QueueExtent::ToBagsEnd).queue;
    if (!to_come.empty()) to_come.erase(to_come.begin());
    advisor_.ask(match_.game(), app_.keys.unbound_in_solo(app_.keyboard.releases()), to_come);
  }

  // Trying a position out is help, as a hint is. A copy shows only what the player can see.
  void take_position(const Keystroke& key) {
    if (!is_position_key(key) || live_->keyboard_shared()) return;
    const bool solved = match_.total().pieces > 0 && match_.game().engine().board() == Board{};
    if (key.is(Command::Copy) && sandbox() && solved) return copy_moves();
    if (!key.is(Command::Copy)) live_->mark_assisted();
    const bool free = live_->replay().assisted || mode().undo;
    take_position_key(app_.router, key, match_,
                      free ? QueueExtent::ToBagsEnd : QueueExtent::Previews);
  }

  void copy_moves() {
    app_.router.copy("moves", [this] { return fumen_of(live_->replay()); });
  }

  void undo() {
    advisor_.forget();
    live_->undo();
    opening_ = hidden_ ? Opening::CountingIn : Opening::Playing;
  }

  void redo() {
    advisor_.forget();
    live_->redo();
    opening_ = Opening::Playing;
  }

  PlayActions actions() {
    PlayActions actions{.ask_to_restart = [this] { ask_to_restart(); },
                        .position_key = [this](const Keystroke& key) { take_position(key); }};
    if (sandbox()) actions.copy_moves = [this] { copy_moves(); };
    if (mode().undo)
      actions.undo = [this] {
        undo();
        app_.router.back();
      };
    return actions;
  }

  void ask(Dialog dialog) {
    dialog.over = [this](Size size) {
      const Rules& rules = *match_.setup().rules;
      return (rival_ ? lay_out_race(size, rules) : lay_out(size, rules, match_.sides()))
          .sides[0]
          .well;
    };
    app_.router.ask(std::move(dialog));
  }

  void pause() {
    live_->stop();
    opening_ = Opening::CountingIn;
    hidden_ = true;
    ask(pause_dialog(app_.router, actions()));
  }

  void ask_to_restart() {
    const bool quick = (mode().timed && !mode().versus()) || mode().undo;
    if (sandbox() || (quick && match_.time() < kLongGame)) return restart();
    const auto stay = [this, was_hidden = hidden_] {
      hidden_ = was_hidden;
      app_.router.back();
    };
    if (live_->running()) opening_ = Opening::CountingIn;
    live_->stop();
    hidden_ = true;
    ask(restart_dialog([this] { restart(); }, stay));
  }

  void restart() {
    const Setup& setup = match_.setup();
    if (sandbox()) return app_.router.sandbox(*setup.rules, setup.start, Router::Place::Instead);
    file();
    if (rival_) return app_.router.race(rival_, Router::Place::Instead);
    app_.router.play(setup, Router::Place::Instead);
  }

  void file() {
    filed_ = true;
    app_.games.finish(live_->recording(), match_);
  }

  PlayNeeds app_;
  MatchPtr live_;
  const Match& match_;
  Opening opening_;  // what it does when it next comes to the top
  RivalPtr rival_;
  std::optional<Playback> rivals_game_;
  std::shared_ptr<const Splits> best_splits_;  // or the rival's
  Traits traits_;
  Advisor advisor_;
  std::vector<Inside> shown_;  // the wells; empty once more than a piece has changed
  Micros now_ = 0;
  Micros ended_ = 0;
  bool hidden_ = false;
  bool take_back_ = false;
  bool filed_ = false;
};

}  // namespace

ScreenPtr play_screen(const PlayNeeds& needs, MatchPtr live, Opening opening, RivalPtr rival) {
  return std::make_unique<PlayScreen>(needs, std::move(live), opening, std::move(rival));
}

}  // namespace blocks
