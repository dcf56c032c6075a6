// The results screen of an offline game. It reviews the game in the background, lets the player
// name a top-ten score, and offers what to do next. view/results.hpp draws it.
#include "view/results.hpp"

#include "screens/line_editor.hpp"
#include "screens/match_common.hpp"
#include "view/match_result.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// Returns the level of the bot to play next: one above after a win, and one below after a loss.
// Returns nothing if the opponent was not a bot, or if there is no such level.
std::optional<int> next_bot_level(const Match& match) {
  const std::optional<int> played = match.setup().opponent_bot_level();
  if (!played) return std::nullopt;
  const int next = *played + (match.leader() == 0 ? 1 : -1);
  if (next < 1 || next > kMaxBotLevel) return std::nullopt;
  return next;
}

TextRows sparring_rows(const NextSparring& next, const SparringRecord& record) {
  TextRows rows = {stat_row("next bot", strength_text(next.strength))};
  if (next.basis == PlayerStrength::Basis::Matches) {
    const int percent = record.percent_above_player();
    const std::string distance =
        std::to_string(std::abs(percent)) + (percent > 0 ? "% above you" : "% below you");
    rows.push_back(stat_row("that is", percent == 0 ? "your strength" : distance));
  }
  rows.push_back(stat_row("your record", win_loss_text(record.results())));
  return rows;
}

// The coach's findings assume that the player knows the game, so a newcomer gets this instead.
std::string newcomer_tip(const Match& match, const Bindings& bindings) {
  if (match.setup().mode->garbage == Garbage::Dig)
    return "Fill the gap in the top row of garbage to clear it, and keep the next gap uncovered.";
  if (match.total().lines > 0)
    return "Keep the stack low and flat, and try not to cover an empty cell.";
  return "Fill a whole row, from wall to wall, to clear it. Move with " +
         keys_text({Action::Left, Action::Right}, bindings) + " and rotate with " +
         keys_text({Action::Clockwise}, bindings) + ".";
}

class ResultsScreen : public Screen {
 public:
  ResultsScreen(AppContext& app, FinishedGame game) : app_(app), game_(std::move(game)) {}

  void on_key(const Keystroke& key) override {
    if (name_field_) {
      edit_name(key);
    } else if (key.is(Command::Restart)) {
      play_again(match_.setup());
    } else if (key.time - game_.ended_at >= kIgnoreKeysFor && key.type != KeyEventType::Repeat) {
      handle_command_key(key.code);
    }
  }

  Micros deadline() const override {
    const bool shows_confetti =
        time_on_screen() < kConfettiTime && app_.settings().effects && scene().new_best();
    return shows_confetti ? now_ + kAnimationInterval : kNever;
  }

  void update(Micros now) override { now_ = now; }

  void on_paste(std::string_view text) override {
    if (name_field_) name_field_->paste(trimmed(text));
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const auto draw_result = versus() ? draw_match_result : draw_solo_result;
    draw_result(canvas, theme, scene(), key_hints(), scroll_);
  }

  Progress think() override {
    if (!has_splits_ && !versus()) {
      splits_ = splits_of(live_.replay());
      has_splits_ = true;
      return Progress::Changed;
    }
    // A screen thinks only after the files are written, so the history now has this match.
    if (match_.setup().has_sparring_bot() && sparring_rows_.empty()) {
      const NextSparring next = next_sparring(app_.store, *match_.setup().rules);
      sparring_rows_ = sparring_rows(next, app_.store.sparring.get());
      return Progress::Changed;
    }
    if (review_.done()) return Progress::Idle;
    review_.think();
    if (!review_.done()) return Progress::Busy;
    // Mistakes that someone else may have made are not the player's to practise.
    const bool played_alone = !live_.keyboard_shared() && live_.replay().inherited_inputs == 0;
    if (played_alone) app_.store.games.save_mistakes(review_);
    return Progress::Changed;
  }

  void on_enter(Micros now) override {
    now_ = now;
    opened_at_ = std::min(opened_at_, now);
  }

  Traits traits() const override {
    return {.rules = match_.setup().rules, .typing = name_field_.has_value()};
  }

 private:
  bool versus() const { return match_.setup().mode->versus(); }
  bool offers_lesson() const {
    constexpr int kGamesAsNewcomer = 5;
    const bool chose_level = match_.setup().level > match_.setup().rules->first_level;
    return ended_early(match_) && !chose_level && app_.scores().games_played() <= kGamesAsNewcomer;
  }
  Ms time_on_screen() const {
    return static_cast<Ms>(std::min<Micros>((now_ - opened_at_) / kMillisecond, kConfettiTime));
  }

  void handle_command_key(KeyCode code) {
    switch (code) {
      case keys::kEnter:
        // At a shared keyboard, Enter may be the second player's late hard drop.
        if (!live_.keyboard_shared()) play_again(match_.setup());
        break;
      case keys::kEscape:
        if (show_details_) {
          toggle_details();
        } else {
          open_title(app_);
        }
        break;
      case keys::kTab: toggle_details(); break;
      case 'l':
        if (offers_lesson()) open_drill(app_, "lesson");
        break;
      case 'w': open_replay(app_, live_.replay()); break;
      case 'v': open_review(app_, live_.replay()); break;
      case 'b':
        if (const std::string name = best_replay_to_race(); !name.empty())
          open_saved_game(app_, name, OpenAs::Race);
        break;
      case 'n':
        if (match_.setup().opponent_bot_level()) {
          play_next_bot();
        } else if (scene().rank() > 0) {
          name_field_ = LineEditor(scene().player_name);
        }
        break;
      case keys::kUp: --scroll_; break;
      case keys::kDown: ++scroll_; break;
      default: break;
    }
  }

  void play_again(const Setup& setup) {
    if (game_.race_opponent) {
      open_race(app_, game_.race_opponent, Place::ReplaceCurrent);
    } else {
      open_new_game(app_, setup, Place::ReplaceCurrent);
    }
  }

  void toggle_details() {
    show_details_ = !show_details_;
    scroll_ = 0;
  }

  void play_next_bot() {
    Setup setup = match_.setup();
    if (const std::optional<int> level = next_bot_level(match_))
      setup.players.back() = PlayerSetup::bot(*level);
    play_again(setup);
  }

  // Returns the replay name of the best game in this category, or "" if there is none to race.
  std::string best_replay_to_race() const {
    Category category = category_of(match_.setup());
    category.seeded = false;
    const std::vector<Score> top_ten = app_.scores().top(category);
    return top_ten.empty() || !can_be_raced(*category.mode) ? "" : top_ten.front().replay_name;
  }

  // The new name applies to this score, and becomes the default for later games.
  void edit_name(const Keystroke& key) {
    name_field_->handle_key(key);
    const std::string name(trimmed(name_field_->text()));
    if (key.code == keys::kEnter || key.code == keys::kEscape) name_field_.reset();
    if (key.code != keys::kEnter || name.empty()) return;
    Settings changed = app_.settings();
    changed.name = name;
    app_.store.settings.change(changed);
    app_.store.scores.rename_player(live_.replay_name(), name);
  }

  ResultsScene scene() const {
    ResultsScene scene{.match = match_,
                       .scores = app_.scores(),
                       .splits = splits_,
                       .best_splits = *game_.best_splits,
                       .replay_name = live_.replay_name(),
                       .save_failed = live_.recording()->save_failed,
                       .ranked = is_ranked(match_, live_.replay()),
                       .advice = coach_advice(review_, app_.usable_keys),
                       .screen_age = time_on_screen(),
                       .sparring_record = sparring_rows_,
                       .newcomer = offers_lesson()};
    // The page of a game that ended early has no place for a name.
    scene.show_details = show_details_ || (name_field_ && ended_early(match_));
    if (scene.newcomer && !scene.show_details)
      scene.advice = {{newcomer_tip(match_, app_.usable_keys)}};
    if (const int rank = scene.rank(); rank > 0) {
      const Score score = scene.scores.top(category_of(match_.setup()))[rank - 1];
      scene.player_name = name_field_ ? name_field_->with_cursor() : score.player_name;
    }
    if (game_.race_opponent && game_.race_opponent->finished)
      scene.race_opponent = game_.race_opponent->result;
    return scene;
  }

  TextRows key_hints() const {
    if (name_field_) return {key_row("enter", "save name"), escape_key_row("cancel")};
    const Bindings& bindings = app_.usable_keys;
    TextRows hints = {key_row(bindings.label(Command::Restart), versus() ? "rematch" : "retry"),
                      key_row("w", "replay"), key_row("v", "review")};
    if (!best_replay_to_race().empty()) hints.push_back(key_row("b", "race best"));
    if (const std::optional<int> level = next_bot_level(match_))
      hints.insert(hints.begin() + 1, key_row("n", "try bot " + std::to_string(*level)));
    if (scene().rank() > 0 && (show_details_ || !ended_early(match_)))
      hints.push_back(key_row("n", "name"));
    if (!show_details_) hints.push_back(key_row("tab", "details"));
    hints.push_back(escape_key_row(show_details_ ? "back" : "title"));
    // The offer of another bot leaves no room on the line for the quit key.
    if (show_details_ || !next_bot_level(match_))
      hints.push_back(key_row(bindings.label(Command::Quit), "quit"));
    return hints;
  }

  AppContext& app_;
  FinishedGame game_;
  const LiveMatch& live_ = *game_.live;
  const Match& match_ = live_.match();
  Review review_{live_.replay()};
  Splits splits_;
  bool has_splits_ = false;
  TextRows sparring_rows_;
  std::optional<LineEditor> name_field_;
  Micros opened_at_ = kNever;
  Micros now_ = 0;
  bool show_details_ = false;
  int scroll_ = 0;
};

}  // namespace

void open_results(AppContext& app, FinishedGame game, const Keystroke* key) {
  app.router.open(std::make_unique<ResultsScreen>(app, std::move(game)), Place::ReplaceCurrent);
  if (key == nullptr) return;
  app.router.top().on_enter(key->time);
  app.router.top().on_key(*key);
}

}  // namespace blocks
