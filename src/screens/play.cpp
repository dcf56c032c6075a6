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

// Studying is a pause with the well on show, before an unranked game goes on.
enum class Opening { Playing, CountingIn, Paused, Studying };

class PlayScreen final : public Screen, MatchObserver {
 public:
  PlayScreen(AppContext& app, LiveMatchPtr live, Opening opening, RaceOpponentPtr rival)
      : app_(app),
        live_(std::move(live)),
        match_(live_->match()),
        opening_(opening),
        rival_(std::move(rival)),
        best_splits_(rival_ ? std::shared_ptr<const Splits>(rival_, &rival_->splits)
                            : app_.store.games.best_splits(match_.setup())) {
    if (rival_) rivals_game_.emplace(rival_->replay);
    live_->set_observer(this);
  }

  void on_key(const Keystroke& key) override {
    if (filed_) return leave_early(key);
    if (key.action() && live_->running()) {
      live_->handle_key(key);
      return react(key.time);
    }
    if (key.type == KeyEventType::Repeat && app_.keyboard.reports_releases()) return;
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
      app_.speaker.play(SoundEffect{Sound::Pause});
      pause();
    }
  }

  void on_raw_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Release) live_->handle_key(key);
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

  Progress think() override {
    if (advisor_.think(match_.game())) return advisor_.busy() ? Progress::Busy : Progress::Changed;
    return live_->think() ? Progress::Busy : Progress::Idle;
  }

  void on_enter(Micros now) override {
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

  void on_interrupt() override {
    if (live_->running()) pause();
  }

  void on_close() override {
    live_->set_observer(nullptr);
    if (!filed_ && !sandbox()) app_.store.games.suspend(live_->recording(), match_);
  }

  Traits traits() const override {
    return {.rules = match_.setup().rules,
            .min_window = min_window_size(rival_ ? 2 : match_.sides()),
            .clears_canvas_itself = true,
            .playing = live_->running(),
            .two_players = live_->keyboard_shared(),
            .notices_at_bottom = true};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const bool studying = opening_ == Opening::Studying;
    Scene scene = play_scene(app_, *live_, *best_splits_,
                             hidden_    ? Showing::Nothing
                             : studying ? Showing::Position
                                        : Showing::Play);
    if (rivals_game_) {
      scene.comparison = standing_against(*rival_, match_.game());
    }
    scene.notes = advisor_.notes(app_.usable_keys);
    if (const std::optional<Piece> hint = advisor_.hint())
      scene.hint = Target{hint->shape, cells(*match_.setup().rules, *hint)};
    scene.time_since_end = match_.over() ? after_end() : 0;
    scene.show_captions = scene.show_captions && (filed_ || !match_.over());
    view_.draw(canvas, theme, match_, std::move(scene),
               rivals_game_ ? &rivals_game_->match() : nullptr);
  }

 private:
  const Mode& mode() const { return *match_.setup().mode; }
  bool sandbox() const { return !live_->has_journal(); }

  // ---- Following the match ----

  void on_action(int side, Action action) override {
    if (side == 0) advisor_.moved(action);
    if (live_->key_set(side)) app_.speaker.play(sound_effect_for(action));
  }

  void on_event(int side, const Event& event) override {
    if (live_->key_set(side)) app_.speaker.play(sound_effect_for(event));
    if (event.as<Ended>() != nullptr) advisor_.forget();
    if (const auto* lock = event.as<Locked>(); lock != nullptr && side == 0) {
      advisor_.locked(*lock);
      take_back_ = lock->fault && mode().undo && app_.settings().finesse_trainer;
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
    if (!live_->forfeit_reason().empty()) app_.store.notices.log_error(live_->forfeit_reason());
    const bool lost = match_.game().ending() == Ending::ToppedOut;
    app_.speaker.play(SoundEffect{lost ? Sound::GameOver : Sound::LevelUp});
    if (mode().undo) {
      const auto finish = [this] {
        if (sandbox()) return restart();
        file();
        show_results();
      };
      return ask(top_out_dialog(match_, app_.usable_keys, actions(), finish));
    }
    file();
    if (after_end() == kEndingEffect) show_results();
  }

  Ms after_end() const {
    const Micros age = app_.settings().effects ? (now_ - ended_) / kMillisecond : kEndingEffect;
    return static_cast<Ms>(std::min<Micros>(age, kEndingEffect));
  }

  void leave_early(const Keystroke& key) {
    if (key.is(Command::Restart) || key.time - ended_ >= kIgnoreKeysFor) show_results(&key);
  }

  void show_results(const Keystroke* key = nullptr) {
    open_results(app_, {live_, best_splits_, ended_, rival_}, key);
  }

  // ---- The keys around the game ----

  void play_on(Micros now) {
    opening_ = Opening::CountingIn;
    live_->start_count_in(now,
                          match_.setup().gravity ? app_.settings().count_in * kMillisecond : 0);
  }

  void hint() {
    if (live_->keyboard_shared() || match_.round_over()) return;
    live_->mark_assisted();
    std::vector<Shape> to_come;
    if (!match_.setup().gravity) to_come = snapshot_position(match_, QueueExtent::ToEndOfBag).queue;
    if (!to_come.empty()) to_come.erase(to_come.begin());
    advisor_.ask(match_.game(),
                 app_.usable_keys.unbound_for_hints(app_.keyboard.reports_releases()), to_come);
  }

  // Trying a position out is help, as a hint is. A copy shows only what the player can see.
  void take_position(const Keystroke& key) {
    if (!is_position_key(key) || live_->keyboard_shared()) return;
    const bool solved = match_.total().pieces > 0 && match_.game().engine().board() == Board{};
    if (key.is(Command::Copy) && sandbox() && solved) return copy_moves();
    if (!key.is(Command::Copy)) live_->mark_assisted();
    const bool free = live_->replay().assisted || mode().undo;
    take_position_key(app_, key, match_, free ? QueueExtent::ToEndOfBag : QueueExtent::Previews);
  }

  void copy_moves() {
    app_.copy_fumen("moves", [this] { return fumen_of(live_->replay()); });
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
    open_dialog(app_, std::move(dialog));
  }

  void pause() {
    live_->stop();
    opening_ = Opening::CountingIn;
    hidden_ = true;
    ask(pause_dialog(app_, actions()));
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
    if (sandbox()) return open_sandbox(app_, *setup.rules, setup.start, Place::ReplaceCurrent);
    file();
    if (rival_) return open_race(app_, rival_, Place::ReplaceCurrent);
    open_new_game(app_, setup, Place::ReplaceCurrent);
  }

  void file() {
    filed_ = true;
    app_.store.games.finish(live_->recording(), match_);
  }

  AppContext& app_;
  LiveMatchPtr live_;
  const Match& match_;
  Opening opening_;  // what it does when it next comes to the top
  RaceOpponentPtr rival_;
  std::optional<Playback> rivals_game_;
  std::shared_ptr<const Splits> best_splits_;  // or the rival's
  Advisor advisor_;
  MatchView view_;
  Micros now_ = 0;
  Micros ended_ = 0;
  bool hidden_ = false;
  bool take_back_ = false;
  bool filed_ = false;
};

void open_game(AppContext& app, const RecordingPtr& recording, Opening opening,
               Place place = Place::OnTop, const RaceOpponentPtr& rival = nullptr) {
  const auto live = std::make_shared<LiveMatch>(recording);
  const Setup& setup = live->match().setup();
  const bool two_players = setup.mode->versus() && setup.players.back().human();
  live->set_player(0, app.keyboard_player(two_players ? KeySet::Player1 : KeySet::Solo));
  if (two_players) live->set_player(1, app.keyboard_player(KeySet::Player2));
  app.start_tbp_bot(*live);
  app.router.open(std::make_unique<PlayScreen>(app, live, opening, rival), place);
}

}  // namespace

void open_new_game(AppContext& app, const Setup& setup, Place place) {
  Setup new_setup = app.new_game_setup(setup);
  new_setup.seed_chosen = app.launch.seed.has_value();
  open_game(app, app.store.games.begin({new_setup}), Opening::Playing, place);
}

bool resume_game(AppContext& app) {
  const RecordingPtr recording = app.store.games.resume();
  if (!recording) return false;
  open_game(app, recording, recording->replay.assisted ? Opening::Studying : Opening::Paused);
  return true;
}

void take_over_replay(AppContext& app, Replay replay) {
  if (replay.setup.online) {
    app.store.notices.show_error("an online match cannot be taken over; try the sandbox");
    return;
  }
  replay.assisted = true;
  replay.inherited_inputs = replay.inputs.size();
  replay.setup.players.front() = {};
  app.router.close_all();
  open_game(app, app.store.games.begin(std::move(replay)), Opening::Studying);
}

void open_race(AppContext& app, const RaceOpponentPtr& rival, Place place) {
  open_game(app, app.store.games.begin({rival->setup_to_race()}), Opening::Playing, place, rival);
}

void open_sandbox(AppContext& app, const Rules& rules, const StartPosition& position, Place place) {
  Setup setup =
      make_setup({{"mode", "zen"}, {"rules", std::string(rules.name)}, {"gravity", "off"}});
  setup.start = position;
  open_game(app, std::make_shared<Recording>(Recording{{with_new_seed(setup, app.launch.seed)}}),
            Opening::Playing, place);
}

}  // namespace blocks
