#include "screens/play.hpp"

#include "formats/fumen_conversion.hpp"
#include "screens/advisor.hpp"
#include "screens/comparison.hpp"
#include "screens/das_tip.hpp"
#include "screens/dialog.hpp"
#include "screens/match_common.hpp"
#include "screens/play_hints.hpp"
#include "screens/play_questions.hpp"
#include "view/effects.hpp"
#include "view/match_view.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class PlayScreen final : public Screen, MatchObserver {
 public:
  PlayScreen(AppContext& app, LiveMatchPtr live, StartMode start_mode,
             RaceOpponentPtr race_opponent)
      : app_(app),
        live_(std::move(live)),
        match_(live_->match()),
        start_mode_(start_mode),
        race_opponent_(std::move(race_opponent)) {
    if (race_opponent_) {
      race_playback_.emplace(race_opponent_->replay);
      splits_to_beat_ = std::make_shared<Splits>(race_opponent_->splits);
    } else {
      splits_to_beat_ = app_.store.games.best_splits(match_.setup(), live_->replay_name());
    }
    live_->set_observer(this);
  }

  void on_key(const Keystroke& key) override {
    if (finished_) {
      const bool skips_ending = key.is(Command::Restart) || key.time - ended_at_ >= kIgnoreKeysFor;
      if (skips_ending) show_results(&key);
    } else if (is_watching_others(match_) && key.code == keys::kEnter) {
      live_->clock().fast_forward(!live_->clock().sped_up());
    } else if (key.action() && live_->running()) {
      live_->handle_key(key);
      if (das_tip_.active() && rules().game->buttons) app_.explained_taps = true;
      app_.explain_buttons(key, rules());
      after_match_changed(key.time);
    } else if (key.type != KeyEventType::Repeat || !app_.keyboard.reports_releases()) {
      handle_command(key);
    }
  }

  std::optional<Question> question_before(const Keystroke& key) const override {
    if (finished_) return std::nullopt;
    if (key.is(Command::Restart)) return question_before_restart(*live_, key);
    if (key.is(Command::Hint) && !can_hint()) return std::nullopt;
    return question_before_unranking(*live_, key);
  }

  void on_raw_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Release) live_->handle_key(key);
  }

  Micros deadline() const override {
    return match_.over() && !ending_effect_done() ? now_ + kAnimationInterval : live_->deadline();
  }

  void add_watches(std::vector<Watch>& watches) const override { live_->add_watches(watches); }

  void update(Micros now) override {
    now_ = now;
    if (finished_ && ending_effect_done()) {
      show_results();
    } else if (live_->running()) {
      if (!is_watching_others(match_)) live_->clock().fast_forward(false);
      live_->update(now);
      if (is_sandbox(*live_)) garbage_timer_.update(*live_, app_.sandbox_garbage);
      if (race_playback_ && match_.time() > 0) race_playback_->seek(match_.time());
      after_match_changed(now);
    }
  }

  void draw_wells(Canvas& canvas, const Theme& theme) override {
    view_.draw_wells(canvas, theme, match_);
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    das_tip_.update(now_, match_.sides() == 1 && has_room_for_tip(layout_in(canvas.size())));
    view_.draw(canvas, theme, match_, scene(), race_playback_ ? &race_playback_->match() : nullptr);
  }

  void save() override {
    if (!finished_) live_->save();
  }

  Progress think() override {
    if (!advisor_.busy(match_.game())) return live_->think() ? Progress::Busy : Progress::Idle;
    advisor_.think(match_.game());
    return advisor_.busy(match_.game()) ? Progress::Busy : Progress::Changed;
  }

  void on_enter(Micros now) override {
    now_ = now;
    pieces_hidden_ = false;
    if (match_.over()) {
      // The game ended earlier, so its ending effect is not played again.
      on_game_over(now - kEndingEffect * kMillisecond);
      return;
    }
    switch (start_mode_) {
      case StartMode::Immediately: live_->start(now); break;
      case StartMode::AfterCountIn: start_count_in(now); break;
      case StartMode::InPauseMenu: pause(); break;
      case StartMode::PausedVisible: break;
    }
  }

  void on_interrupt() override {
    if (live_->running()) pause();
  }

  void on_close() override {
    live_->set_observer(nullptr);
    if (!finished_ && !is_sandbox(*live_)) app_.store.games.suspend(live_->recording(), match_);
  }

  Traits traits() const override {
    return {.rules = &rules(),
            .min_window = min_window_size(race_opponent_ ? 2 : match_.sides()),
            .clears_canvas_itself = true,
            .playing = live_->running(),
            .two_players = live_->keyboard_shared(),
            .notices_at_bottom = true};
  }

 private:
  const Mode& mode() const { return *match_.setup().mode; }
  const Rules& rules() const { return *match_.setup().rules; }

  // ---- Following the match ----

  void on_action(int side, Action action) override {
    if (side == 0) advisor_.on_action(action);
    if (live_->key_set(side)) app_.speaker.play(sound_effect_for(action));
  }

  void on_event(int side, const Event& event) override {
    if (live_->key_set(side)) app_.speaker.play(sound_effect_for(event));
    if (event.as<Ended>() != nullptr && (side == 0 || match_.round_over())) advisor_.clear();
    if (const auto* lock = event.as<Locked>(); lock != nullptr && side == 0) {
      advisor_.on_lock(*lock);
      must_undo_fault_ = lock->fault && mode().undo && app_.settings().finesse_trainer;
    }
  }

  // The finesse trainer undoes a piece here, because on_event() must not change the match.
  void after_match_changed(Micros now) {
    if (must_undo_fault_) {
      must_undo_fault_ = false;
      live_->undo();
      advisor_.outline_last_fault();
      live_->start(now);
    }
    if (match_.over()) on_game_over(now);
  }

  // ---- The end of the game ----

  void on_game_over(Micros time) {
    ended_at_ = time;
    if (finished_) {
      show_results();
      return;
    }
    if (!live_->forfeit_reason().empty()) app_.store.notices.log_error(live_->forfeit_reason());
    const bool topped_out = match_.game().ending() == Ending::ToppedOut;
    app_.speaker.play(SoundEffect{topped_out ? Sound::GameOver : Sound::LevelUp});
    if (mode().undo) {
      open_top_out_dialog();
    } else {
      save_as_finished();
      if (ending_effect_done()) show_results();
    }
  }

  Ms ending_time() const { return ending_effect_time(app_.settings(), now_ - ended_at_); }
  bool ending_effect_done() const { return ending_time() == kEndingEffect; }

  void save_as_finished() {
    finished_ = true;
    app_.store.games.finish(live_->recording(), match_);
  }

  void show_results(const Keystroke* key = nullptr) {
    open_results(app_, {live_, splits_to_beat_, ended_at_, race_opponent_}, key);
  }

  // ---- Commands ----

  void handle_command(const Keystroke& key) {
    if (key.is(Command::Restart)) {
      restart();
    } else if (is_position_key(key)) {
      on_position_key(key);
    } else if (mode().undo && (key.is(Command::Undo) || key.is(Command::Redo))) {
      undo_or_redo(key);
      live_->start(key.time);
      after_match_changed(key.time);
    } else if (start_mode_ == StartMode::PausedVisible) {
      if (key.is(Command::Pause) || key.code == keys::kEnter) start_count_in(key.time);
    } else if (is_sandbox(*live_) && key.code == sandbox_garbage_key(app_.usable_keys)) {
      live_->send_practice_garbage(app_.sandbox_garbage.rows);
    } else if (key.is(Command::Target)) {
      if (live_->running()) live_->step_targeting(0);
    } else if (key.is(Command::Hint)) {
      request_hint();
    } else if (key.is(Command::Pause)) {
      app_.speaker.play(SoundEffect{Sound::Pause});
      pause();
    }
  }

  void start_count_in(Micros now) {
    start_mode_ = StartMode::AfterCountIn;
    const Micros length = match_.setup().gravity ? app_.settings().count_in * kMillisecond : 0;
    live_->start_count_in(now, length);
  }

  void undo_or_redo(const Keystroke& key) {
    advisor_.clear();
    if (key.is(Command::Undo)) {
      live_->undo();
    } else {
      live_->redo();
    }
    start_mode_ = pieces_hidden_ ? StartMode::AfterCountIn : StartMode::Immediately;
  }

  bool can_hint() const {
    return live_->running() && !live_->keyboard_shared() && !match_.round_over() &&
           !match_.game().over();
  }

  // Without gravity the player has time to wait, so the hint also looks for a perfect clear.
  void request_hint() {
    if (!can_hint()) return;
    live_->mark_assisted();
    std::vector<Shape> queue;
    if (!match_.setup().gravity) queue = snapshot_position(match_, QueueExtent::ToEndOfBag).queue;
    // The queue of a snapshot starts with the falling piece.
    if (!queue.empty()) queue.erase(queue.begin());
    const ActionSet unbound = app_.usable_keys.unbound_for_hints();
    advisor_.request_hint(match_.game(), unbound, queue);
  }

  // Using the sandbox or the editor makes the game unranked, as a hint does. Copying does not, so a
  // copy from a ranked game includes only the pieces that the player can already see.
  void on_position_key(const Keystroke& key) {
    if (live_->keyboard_shared()) return;
    const bool perfect_clear =
        match_.total().pieces > 0 && match_.game().engine().board() == Board{};
    if (key.is(Command::Copy) && is_sandbox(*live_) && perfect_clear) {
      copy_moves();
      return;
    }
    if (!key.is(Command::Copy)) live_->mark_assisted();
    const bool unranked = live_->replay().assisted || mode().undo;
    handle_position_key(app_, key, match_,
                        unranked ? QueueExtent::ToEndOfBag : QueueExtent::Previews);
  }

  void copy_moves() {
    app_.copy_fumen("moves", [this] { return fumen_of(live_->replay()); });
  }

  // In a match between two players, one may still be pressing Down and Enter when the other pauses.
  // So the menu asks just as the restart key does, and y is the key that goes ahead.
  void restart_from_menu() {
    const Keystroke yes{{'y'}, now_, Binding{KeySet::Solo, Command::Restart}};
    if (question_before_restart(*live_, yes)) {
      app_.confirmation.ask(yes, {"Restarting ends this game. Press y to restart.", true});
    } else {
      restart();
    }
  }

  void restart() {
    if (is_sandbox(*live_)) {
      open_sandbox(app_, rules(), match_.setup().start, Place::ReplaceCurrent);
      return;
    }
    save_as_finished();
    if (race_opponent_) {
      open_race(app_, race_opponent_, Place::ReplaceCurrent);
    } else {
      open_new_game(app_, match_.setup(), Place::ReplaceCurrent);
    }
  }

  // ---- Dialogs ----

  void pause() {
    live_->stop();
    start_mode_ = StartMode::AfterCountIn;
    pieces_hidden_ = true;

    std::vector<Menu::Item> items = {{"Resume", [this] { app_.router.back(); }},
                                     {"Restart", [this] { restart_from_menu(); }},
                                     {"Settings", [this] { open_settings(app_); }},
                                     {"Help", [this] { open_help(app_); }},
                                     {"Title", [this] { open_title(app_); }}};
    if (is_sandbox(*live_)) {
      const auto close_dialog_and_sandbox = [this] {
        app_.router.back();
        app_.router.back();
      };
      items.insert(items.begin() + 1, {{"Go back", close_dialog_and_sandbox},
                                       {"Garbage", [this] { open_sandbox_garbage(app_); }},
                                       {"Copy moves", [this] { copy_moves(); }}});
    }
    const auto handle_key = [this](const Keystroke& key) {
      if (key.is(Command::Pause)) app_.router.back();
      handle_command_in_dialog(key);
    };
    open_over_well({.title = centred_row("PAUSED", Tone::Strong),
                    .text = {{}},
                    .menu = Menu(items),
                    .on_other_key = handle_key});
  }

  // In a mode with undo, a top-out need not end the game.
  void open_top_out_dialog() {
    constexpr int kKeyWidth = 7;
    const auto handle_key = [this](const Keystroke& key) {
      if (key.code != keys::kEnter) {
        handle_command_in_dialog(key);
      } else if (is_sandbox(*live_)) {
        restart();
      } else {
        save_as_finished();
        show_results();
      }
    };
    open_over_well({.title = centred_row("TOPPED OUT", Tone::Bad),
                    .text = {centred_row(ending_reason(match_), Tone::Dim),
                             {},
                             key_row(app_.usable_keys.label(Command::Undo), "undo", kKeyWidth),
                             key_row("enter", "finish", kKeyWidth)},
                    .on_other_key = handle_key});
  }

  void handle_command_in_dialog(const Keystroke& key) {
    if (key.is(Command::Restart)) {
      restart();
    } else if (is_position_key(key)) {
      on_position_key(key);
    } else if (mode().undo && key.is(Command::Undo)) {
      undo_or_redo(key);
      app_.router.back();
    }
  }

  void open_over_well(Dialog dialog) {
    dialog.background_area = [this](Size window) { return layout_in(window).sides[0].well; };
    open_dialog(app_, std::move(dialog));
  }

  // ---- Drawing ----

  Layout layout_in(Size window) const {
    if (race_opponent_) return lay_out_race(window, rules());
    return lay_out(window, rules(), match_.sides());
  }

  bool paused_visible() const { return start_mode_ == StartMode::PausedVisible && !pieces_hidden_; }

  // The scene is built after every key, so this function must stay cheap.
  Scene scene() const {
    const bool counting_in = live_->count_in_number() > 0;
    const bool in_top_out_dialog = match_.over() && !finished_;
    const std::string title =
        is_sandbox(*live_) ? "sandbox" : category_name(category_of(match_.setup()));
    Scene scene{.notes = advisor_.notes(app_.usable_keys,
                                        app_.settings().shows_finesse_tips(mode().versus())),
                .tip = das_tip_.rows(),
                .comparison = comparison(),
                .status = play_status(app_, *live_, pieces_hidden_),
                .idle_status = {{title, Tone::Dim}},
                .count_in = live_->count_in_number(),
                .time_since_end = match_.over() ? ending_time() : 0,
                .show_effects = !counting_in && !pieces_hidden_ && !paused_visible(),
                .show_captions = !pieces_hidden_ && !in_top_out_dialog,
                .hide_pieces = pieces_hidden_};
    if (const std::optional<Piece> piece = advisor_.piece_to_outline())
      scene.hint = Target{piece->shape, cells(rules(), *piece)};
    if (!scene.notes.empty() && should_show_legend(app_, match_))
      append(scene.notes, advisor_.notation_notes(app_.usable_keys));
    if (paused_visible())
      scene.status = {{"PAUSED", Tone::Accent}, key_row("enter", "play from here")};
    add_play_key_hints(scene, app_, *live_, pieces_hidden_);
    return scene;
  }

  BestComparison comparison() const {
    if (race_opponent_) return comparison_with_race_opponent(*race_opponent_, match_.game());
    return comparison_with_best(app_.scores(), *live_, *splits_to_beat_);
  }

  AppContext& app_;
  LiveMatchPtr live_;
  const Match& match_;
  StartMode start_mode_;
  RaceOpponentPtr race_opponent_;
  std::optional<Playback> race_playback_;
  std::shared_ptr<const Splits> splits_to_beat_;
  Advisor advisor_;
  DasTip das_tip_{app_, rules()};
  GarbageTimer garbage_timer_;
  MatchView view_;
  Micros now_ = 0;
  Micros ended_at_ = 0;
  bool pieces_hidden_ = false;
  bool must_undo_fault_ = false;
  // A finished game has been saved with its result, and cannot be resumed or undone.
  bool finished_ = false;
};

}  // namespace

ScreenPtr make_play_screen(AppContext& app, LiveMatchPtr live, StartMode start_mode,
                           RaceOpponentPtr race_opponent) {
  return std::make_unique<PlayScreen>(app, std::move(live), start_mode, std::move(race_opponent));
}

}  // namespace blocks
