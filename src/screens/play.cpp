// A game in play. The LiveMatch runs it; this shows it, sounds it, and takes the keys around it.
#include <algorithm>
#include <utility>

#include "audio/cues.hpp"
#include "screens/advisor.hpp"
#include "screens/play_dialogs.hpp"
#include "screens/screens.hpp"
#include "view/controls.hpp"
#include "view/scene.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr Ms kLongGame = 5 * 60'000;  // even a timed mode asks before it throws this much away

class PlayScreen final : public Screen, Spectator {
 public:
  PlayScreen(const PlayNeeds& needs, MatchPtr live, Opening opening)
      : app_(needs),
        live_(std::move(live)),
        match_(live_->match()),
        opening_(opening),
        best_pace_(app_.games.best_pace(match_.setup())) {
    live_->show_to(this);
  }

  void key(const Keystroke& key) override {
    if (key.action() && live_->running()) {
      if (live_->count() > 0) shown_.clear();
      live_->key(key);
      return react(key.time);
    }
    if (key.motion == Motion::Repeat && app_.keyboard.releases()) return;
    shown_.clear();
    if (key.is(Command::Restart)) return ask_to_restart();
    if (key.is(Command::Undo) && mode().undo) {
      undo();
      live_->start(key.time);
    } else if (opening_ == Opening::Studying) {
      if (key.is(Command::Pause) || key.code == keys::kEnter) play_on(key.time);
    } else if (key.is(Command::Hint)) {
      hint();
    } else if (key.is(Command::Pause)) {
      app_.speaker.play(Sound::Pause);
      pause();
    }
  }

  void observe(const Keystroke& key) override {
    if (key.motion == Motion::Release) live_->key(key);
  }

  void update(Micros now) override {
    if (!live_->running()) return;
    live_->update(now);
    react(now);
  }

  Micros deadline() const override { return live_->deadline(); }
  void add_watches(std::vector<Watch>& watches) const override { live_->add_watches(watches); }
  void save() override { live_->save(); }

  Progress work() override {
    if (advisor_.think(match_.game())) return advisor_.busy() ? Progress::Busy : Progress::Changed;
    return live_->think() ? Progress::Busy : Progress::Idle;
  }

  void enter(Micros now) override {
    hidden_ = false;
    if (match_.over()) return end();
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
    live_->show_to(nullptr);
    if (!filed_) app_.games.put_aside(live_);
  }

  Traits traits() const override {
    return {.rules = match_.setup().rules,
            .smallest = smallest_window(match_.sides()),
            .keyboard_shared = live_->keyboard_shared(),
            .notices_below = true};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Scene scene = this->scene();
    draw_scene(canvas, theme, match_, scene);
    shown_.clear();
    const bool covered = !scene.in_well[0].empty() || !scene.in_well[1].empty() ||
                         !live_->running() || match_.round_over() || match_.countdown() > 0;
    for (int side = 0; !covered && side < match_.sides() && live_->key_set(side); ++side) {
      shown_.push_back(picture_of(theme, match_, side, scene.hint));
    }
  }

  bool draw_piece(Canvas& canvas, const Theme& theme) override {
    for (int side = 0; side < std::ssize(shown_); ++side) {
      const Picture picture = picture_of(theme, match_, side, advisor_.hint());
      draw_inside(canvas, theme, match_, side, picture, &shown_[side]);
      shown_[side] = picture;
    }
    return !shown_.empty();
  }

 private:
  const Mode& mode() const { return *match_.setup().mode; }

  // ---- Following the match ----

  void pressed(int side, Action action) override {
    if (!steers(action)) shown_.clear();  // the score or the queue changes too
    if (side == 0) advisor_.moved(action);
    if (live_->key_set(side)) app_.speaker.play(sound_for(action));
  }

  void happened(int side, const Event& event) override {
    shown_.clear();
    if (live_->key_set(side)) app_.speaker.play(sound_for(event));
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
      live_->start(now);
    }
    if (match_.over()) end();
  }

  void end() {
    const bool lost = match_.game().ending() == Ending::ToppedOut;
    app_.speaker.play(lost ? Sound::GameOver : Sound::LevelUp);
    if (!mode().undo) return finish();
    app_.router.ask(top_out_dialog(match_, app_.keys, actions(), [this] { finish(); }));
  }

  // ---- The keys around the game ----

  void play_on(Micros now) {
    opening_ = Opening::CountingIn;
    live_->count_in(now, app_.settings.count_in * kMillisecond);
  }

  void hint() {
    if (live_->keyboard_shared() || match_.round_over()) return;
    live_->mark_assisted();
    advisor_.ask(match_.game(), lacking());
  }

  ActionSet lacking() const {
    ActionSet actions = app_.keys.lacking(KeySet::Solo, app_.keyboard.releases());
    for (const Action action : {Action::Hold, Action::SoftDrop}) {
      if (app_.keys.label(command_for(action)).empty()) actions.add(action);
    }
    return actions;
  }

  void undo() {
    advisor_.forget();
    live_->undo();
    opening_ = Opening::Playing;
  }

  PlayActions actions() {
    PlayActions actions{[this] { ask_to_restart(); }, {}};
    if (mode().undo)
      actions.undo = [this] {
        undo();
        app_.router.back();
      };
    return actions;
  }

  void pause() {
    live_->stop();
    opening_ = Opening::CountingIn;
    hidden_ = true;
    app_.router.ask(pause_dialog(app_.router, actions()));
  }

  void ask_to_restart() {
    if (mode().timed && !mode().versus() && match_.time() < kLongGame) return restart();
    const auto stay = [this, was_hidden = hidden_] {
      hidden_ = was_hidden;
      app_.router.back();
    };
    if (live_->running()) opening_ = Opening::CountingIn;
    live_->stop();
    hidden_ = true;
    app_.router.ask(restart_dialog([this] { restart(); }, stay));
  }

  void restart() {
    file();
    app_.router.play(match_.setup(), Router::Place::Instead);
  }

  void finish() {
    file();
    app_.router.results(live_);
  }

  void file() {
    filed_ = true;
    app_.games.file(live_);
  }

  // ---- What it shows ----

  Scene scene() const {
    const Bindings& bindings = app_.keys;
    const Rules& rules = *match_.setup().rules;
    Scene scene{.controls = piece_controls(bindings, KeySet::Solo, rules),
                .notes = advisor_.notes(bindings),
                .records = records(),
                .status = status(),
                .aside = about(),
                .hint = advisor_.hint(),
                .hidden = hidden_};
    append(scene.controls, game_controls(bindings, mode(), app_.settings));
    if (match_.setup().rival_bot()) scene.aside = scene.controls;  // there is no panel for them
    for (int side = 0; side < match_.sides(); ++side) {
      scene.names[side] = live_->seats()[side].name;
      const KeySet keys = live_->key_set(side).value_or(KeySet::Solo);
      if (keys != KeySet::Solo && match_.total(side).pieces < 2)
        scene.in_well[side] = piece_controls(bindings, keys, rules);
    }
    scene.own_banner = live_->running() || opening_ == Opening::Studying;
    return scene;
  }

  TextRows records() const {
    if (mode().ranking == Ranking::None) return {};
    const std::vector<Score> top = app_.scores.top(category_of(match_.setup()));
    const bool unranked = live_->replay().assisted || match_.setup().start.given();
    const std::string best = unranked                               ? "unranked"
                             : top.empty() || !top.front().counts() ? "-"
                                                                    : ranked_text(top.front());
    TextRows rows = {figure("BEST", best, Tone::Text)};
    const Game& game = match_.game();
    if (game.progress() > 0 && game.progress() <= std::ssize(best_pace_->lines)) {
      const Ms ahead = best_pace_->lines[game.progress() - 1] - game.progress_time();
      rows.push_back(figure(ahead >= 0 ? "AHEAD" : "BEHIND",
                            ratio_text(std::abs(ahead), 1000, 2) + "s",
                            ahead >= 0 ? Tone::Good : Tone::Bad));
    } else if (mode().ranking == Ranking::Time) {
      rows.push_back(figure("SPLIT", "-", Tone::Text));
    }
    return rows;
  }

  TextRows status() const {
    if (opening_ == Opening::Studying && !hidden_)
      return {{"PAUSED", Tone::Accent}, key_row("enter", "play on from here")};
    if (live_->count() > 0)
      return {{std::to_string(live_->count()), Tone::Accent}, {"or press a piece key", Tone::Dim}};
    const bool interfering = live_->keyboard_shared() && !app_.keyboard.releases();
    if (interfering && (hidden_ || match_.total(0).pieces + match_.total(1).pieces < 4)) {
      return {{"Held keys interfere in this terminal.", Tone::Strong},
              {"Tap, and use the to-wall keys."}};
    }
    return hidden_ ? about() : TextRows();
  }

  TextRows about() const {
    return {{category_name(category_of(match_.setup())), Tone::Dim},
            {"keys: " + std::string(app_.keyboard.description()), Tone::Dim}};
  }

  PlayNeeds app_;
  MatchPtr live_;
  const Match& match_;
  Opening opening_;  // what it does when it next comes to the top
  std::shared_ptr<const Pace> best_pace_;
  Advisor advisor_;
  std::vector<Picture> shown_;  // the players' wells; empty once more than a piece has changed
  bool hidden_ = false;
  bool take_back_ = false;
  bool filed_ = false;
};

}  // namespace

ScreenPtr play_screen(const PlayNeeds& needs, MatchPtr live, Opening opening) {
  return std::make_unique<PlayScreen>(needs, std::move(live), opening);
}

}  // namespace blocks
