// A game in play, with its pause menu and its questions.
#include <algorithm>

#include "input/handling.hpp"
#include "live/game_clock.hpp"
#include "record/playback.hpp"
#include "screens/coach.hpp"
#include "screens/screen.hpp"
#include "view/controls.hpp"
#include "view/scene.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr Ms kLongGame = 5 * 60'000;  // even a timed mode asks before it throws this much away
constexpr std::array<std::string_view, 5> kPauseMenu = {"Resume", "Restart", "Settings", "Help",
                                                        "Title"};

class PlayScreen : public Screen {
 public:
  PlayScreen(Context& context, GamePtr game, bool paused)
      : Screen(context),
        game_(std::move(game)),
        live_(game_->live),
        match_(live_.match()),
        clock_(match_.time()) {
    count_locks();
    state_ = !paused ? State::Playing : live_.replay().assisted ? State::Studying : State::Paused;
  }

  void enter() override {
    if (state_ == State::Playing || (state_ != State::Asking && match_.over())) resume();
  }

  void key(const Key& key) override {
    if (key.motion == Motion::Repeat && context().releases()) return;
    const std::optional<Binding> binding = context().settings.bindings.find(key, two_players());
    const Command command =
        binding ? binding->command : Command::Quit;  // which never gets this far
    if (binding && action_for(command) && state_ == State::Playing) return move(key, *binding);
    shown_.clear();
    if (state_ == State::Asking) return answer(key);
    if (command == Command::Restart) return ask_to_restart();
    if (command == Command::Undo && mode().undo) return undo();
    if (state_ == State::ToppedOut && key.code == keys::kEnter) return finish();
    if (state_ == State::Studying && (command == Command::Pause || key.code == keys::kEnter))
      return resume();
    if (state_ == State::Paused) return command == Command::Pause ? resume() : choose(key);
    if (command == Command::Hint) hint();
    if (command == Command::Pause && state_ == State::Playing) {
      context().sound(Sound::Pause);
      interrupt();
    }
  }

  void observe(const Key& key) override {
    if (key.motion == Motion::Release) update();
  }

  // Steps through every frame, bot key and repeat that has come due, each at its own time.
  void update() override {
    clock_.update(context().now);
    for (Handling& hands : handling_)
      hands.keep_only_down(context().keyboard, match_.time(), rates());
    while (state_ == State::Playing && match_.time() < clock_.time()) {
      live_.advance_to(std::min(next_event(), clock_.time()));
      repeat_held_keys();
    }
  }

  Micros deadline() const override { return clock_.when(next_event()); }

  bool work() override {
    if (!best_pace_) {
      load_best();
    } else if (coach_.think(match_.game())) {
      if (coach_.busy()) return true;
    } else {
      live_.think();
      return live_.thinking();
    }
    context().redraw = true;
    return true;
  }

  void interrupt() override {
    if (state_ != State::Playing) return;
    stop(State::Paused);
    selected_ = 0;
    save_progress(context(), game_);
  }

  void close() override {
    if (state_ != State::Filed) put_aside(context(), game_);
  }

  bool two_players() const override {
    return (match_.setup().mode->versus() && !match_.setup().rival_bot());
  }
  Size smallest() const override { return smallest_window(match_.sides()); }

  void draw(Canvas& canvas) override {
    const Settings& settings = context().settings;
    const Rules& rules = *match_.setup().rules;
    Scene scene{.notes = coach_.notes(settings.bindings),
                .records = records(),
                .banner = banner(),
                .status = status(),
                .aside = aside(),
                .hint = coach_.hint()};
    scene.hidden = state_ == State::Paused || state_ == State::Asking;
    scene.controls = piece_controls(settings.bindings, KeySet::Solo, rules);
    append(scene.controls, game_controls(settings, mode()));
    if (match_.sides() == 2 && !two_players()) scene.aside = scene.controls;  // it has no panel
    for (int side = 0; side < 2 && two_players(); ++side) {
      const KeySet set = side == 0 ? KeySet::First : KeySet::Second;
      if (match_.total(side).pieces < 2)
        scene.in_well[side] = piece_controls(settings.bindings, set, rules);
    }
    const Theme& theme = context().theme(rules);
    draw_scene(canvas, theme, match_, scene);

    shown_.clear();
    const bool covered = !scene.in_well[0].empty() || !scene.in_well[1].empty() ||
                         !scene.banner.empty() || match_.round_over() || match_.countdown() > 0;
    for (int side = 0; !covered && side < (two_players() ? 2 : 1); ++side) {
      shown_.push_back(picture_of(theme, match_, side, scene.hint));
    }
  }

  bool draw_piece(Canvas& canvas) override {
    const Theme& theme = context().theme(*match_.setup().rules);
    for (int side = 0; side < std::ssize(shown_); ++side) {
      const Picture picture = picture_of(theme, match_, side, coach_.hint());
      draw_inside(canvas, theme, match_, side, picture, &shown_[side]);
      shown_[side] = picture;
    }
    return !shown_.empty();
  }

 private:
  // Studying is a pause with the well on show, before an unranked game goes on.
  enum class State { Playing, Paused, Studying, Asking, ToppedOut, Filed };

  const Mode& mode() const { return *match_.setup().mode; }
  RepeatRates rates() const {
    const Settings& settings = context().settings;
    return {settings.das, settings.arr, settings.soft_drop};
  }
  int period(int side) const {
    const Engine& engine = match_.game(side).engine();
    return fall_period(engine.rules(), engine.level());
  }
  Ms next_event() const {
    const Ms next = std::min({live_.next_event(), handling_[0].due(), handling_[1].due()});
    return std::max(next, match_.time());
  }

  // ---- The piece ----

  void move(const Key& key, Binding binding) {
    const auto action = static_cast<Action>(binding.command);
    const int side = binding.set == KeySet::Second ? 1 : 0;
    const bool releases = context().releases();
    if (action != Action::HardDrop) {
      drops_[side].other_key();
    } else if (!releases && !drops_[side].is_tap(context().now)) {
      return;
    }
    if (releases) handling_[side].press(key.code, action, match_.time(), rates(), period(side));
    apply(side, action, releases ? Stroke::Press : Stroke::Either);
    repeat_held_keys();
  }

  bool apply(int side, Action action, Stroke stroke) {
    if (!live_.press(side, action, stroke)) return false;
    if (side == 0) coach_.moved(action);
    if (action > Action::HalfTurn) shown_.clear();  // the score or the queue changes too
    if (action != Action::SoftDrop)
      context().sound(action == Action::HardDrop ? Sound::HardDrop : Sound::Move);
    return true;
  }

  // An instant shift can open the way for an instant drop, and that for another shift.
  void repeat_held_keys() {
    react();
    for (int side = 0; side < match_.sides(); ++side) {
      for (bool moved = true; moved;) {
        moved = false;
        for (const Action action : handling_[side].repeats(match_.time(), rates(), period(side))) {
          moved = apply(side, action, Stroke::Repeat) || moved;
        }
      }
    }
  }

  void count_locks() {
    for (int side = 0; side < match_.sides(); ++side) locks_[side] = match_.total(side).pieces;
  }

  // To the locks, and the end of the game, that the last step brought.
  void react() {
    const std::array<int, 2> before = locks_;
    count_locks();
    for (int side = 0; side < 2; ++side) {
      if (locks_[side] == before[side] || match_.setup().entrants[side].human() == false) continue;
      const Locked& lock = *match_.game(side).events().latest<Locked>().what;
      context().sound(match_.game(side).events().latest<LevelReached>().time ==
                              match_.game(side).time()
                          ? Sound::LevelUp
                      : lock.placed.rows != 0 ? Sound::Clear
                                              : Sound::Lock);
    }
    if (locks_ != before) save_progress(context(), game_);
    if (locks_[0] != before[0]) {
      coach_.locked(match_.game());
      const bool training = mode().undo && context().settings.trainer;
      if (training && match_.game().events().latest<Locked>()->fault) take_back();
    }
    if (match_.round_over()) coach_.forget();
    if (!match_.over()) return;
    context().sound(match_.game().ending() == Ending::ToppedOut ? Sound::GameOver : Sound::LevelUp);
    mode().undo ? stop(State::ToppedOut) : finish();
  }

  void hint() {
    if (two_players() || state_ != State::Playing || match_.round_over()) return;
    live_.mark_assisted();
    coach_.ask(match_.game());
  }

  void undo() {
    coach_.forget();
    take_back();
    resume();
  }

  void take_back() {
    live_.undo();
    game_->journal.rewound_to(live_.replay().inputs.size());
    save_progress(context(), game_);
    clock_.set(match_.time());
    count_locks();
    handling_ = {};
  }

  // ---- Around the game ----

  void stop(State state) {
    state_ = state;
    shown_.clear();
    clock_.stop();
    handling_ = {};
  }

  void resume() {
    state_ = State::Playing;
    clock_.start(context().now);
    react();
  }

  void finish() { leave_for(open_results(context(), game_)); }

  void restart() {
    const Setup setup = context().seeded(match_.setup());
    leave_for(nullptr);
    context().opening = open_play(context(), new_game(context(), setup), false);
  }

  void leave_for(ScreenPtr screen) {
    stop(State::Filed);
    file_game(context(), game_);
    context().go(Context::Route::Replace, std::move(screen));
  }

  void ask_to_restart() {
    if (mode().timed && match_.sides() == 1 && match_.time() < kLongGame) return restart();
    was_paused_ = state_ != State::Playing && !match_.over();
    stop(State::Asking);
  }

  void answer(const Key& key) {
    const bool enter = key.code == keys::kEnter && !two_players();  // one of whom drops with it
    if (key.code == 'y' || enter) return restart();
    if (key.code == 'n' || key.code == keys::kEscape) was_paused_ ? stop(State::Paused) : resume();
  }

  void choose(const Key& key) {
    const int items = kPauseMenu.size();
    const KeyCode code = context().menu_key(key);
    if (code == keys::kUp) selected_ = (selected_ + items - 1) % items;
    if (code == keys::kDown) selected_ = (selected_ + 1) % items;
    if (code != keys::kEnter) return;
    switch (selected_) {
      case 0: return resume();
      case 1: return ask_to_restart();
      case 2: return context().go(Context::Route::Push, open_settings(context()));
      case 3: return context().go(Context::Route::Push, open_help(context()));
      default: return context().go(Context::Route::Reset, nullptr);
    }
  }

  // ---- What it shows ----

  void load_best() {
    best_pace_.emplace();
    const std::vector<Score> top = context().scores.top(category_of(match_.setup()));
    if (top.empty()) return;
    best_ = ranked_text(top.front());
    if (mode().ranking != Ranking::Time) return;
    context().attempt([&] {
      best_pace_ = pace_of(load_replay(context().archive.replay_path(top.front().replay))).lines;
    });
  }

  TextRows records() const {
    if (mode().ranking == Ranking::None) return {};
    const bool unranked = live_.replay().assisted || match_.setup().start.given();
    TextRows rows = {figure("BEST", unranked ? "unranked" : best_, Tone::Text)};
    const Game& game = match_.game();
    if (best_pace_ && game.progress() > 0 && game.progress() <= std::ssize(*best_pace_)) {
      const Ms ahead = (*best_pace_)[game.progress() - 1] - game.progress_time();
      rows.push_back(figure(ahead >= 0 ? "AHEAD" : "BEHIND",
                            ratio_text(std::abs(ahead), 1000, 2) + "s",
                            ahead >= 0 ? Tone::Good : Tone::Bad));
    } else if (mode().ranking == Ranking::Time) {
      rows.push_back(figure("SPLIT", "-", Tone::Text));
    }
    return rows;
  }

  TextRows banner() const {
    if (state_ == State::Asking) {
      return {centred("RESTART?", Tone::Accent), {}, key_row("y", "yes", 3), key_row("n", "no", 3)};
    }
    if (state_ == State::ToppedOut) {
      return {centred("TOPPED OUT", Tone::Bad),
              centred(ending_reason(match_), Tone::Dim),
              {},
              key_row(context().settings.bindings.label(Command::Undo), "undo", 7),
              key_row("enter", "finish", 7)};
    }
    if (state_ != State::Paused) return {};
    TextRows rows = {centred("PAUSED", Tone::Strong), {}};
    for (int i = 0; i < std::ssize(kPauseMenu); ++i)
      rows.push_back(menu_row(kPauseMenu[i], "", i == selected_));
    return rows;
  }

  TextRows status() const {
    if (state_ == State::Studying)
      return {{"PAUSED", Tone::Accent}, key_row("enter", "play on from here")};
    const bool starting = locks_[0] + locks_[1] < 4;
    if (two_players() && !context().releases() && (starting || state_ == State::Paused)) {
      return {{"Held keys interfere in this terminal.", Tone::Strong},
              {"Tap, and use the to-wall keys."}};
    }
    return state_ == State::Paused ? aside() : TextRows();
  }

  TextRows aside() const {
    return {{category_name(category_of(match_.setup())), Tone::Dim},
            {"keys: " + context().input_kind(), Tone::Dim}};
  }

  GamePtr game_;
  LiveMatch& live_;
  const Match& match_;
  GameClock clock_;
  State state_ = State::Paused;
  bool was_paused_ = false;
  int selected_ = 0;
  std::vector<Picture> shown_;  // the players' wells; empty once more than a piece has changed

  std::array<Handling, 2> handling_;
  std::array<TapFilter, 2> drops_;
  std::array<int, 2> locks_{};
  Coach coach_;
  std::string best_ = "-";
  std::optional<std::vector<Ms>> best_pace_;  // when the best game did each line; loaded late
};

}  // namespace

ScreenPtr open_play(Context& context, GamePtr game, bool paused) {
  return std::make_unique<PlayScreen>(context, std::move(game), paused);
}

}  // namespace blocks
