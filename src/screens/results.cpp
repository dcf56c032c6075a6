// The end of a game: its result, a name for its score, and what to do next.
#include <algorithm>
#include <utility>

#include "coach/review.hpp"
#include "screens/line_editor.hpp"
#include "screens/screens.hpp"
#include "view/findings.hpp"
#include "view/results.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class ResultsScreen : public Screen {
 public:
  ResultsScreen(AppContext& app, FinishedGame game)
      : app_(app),
        game_(std::move(game)),
        live_(*game_.live),
        match_(live_.match()),
        review_(live_.replay()) {}

  void on_enter(Micros now) override {
    now_ = now;
    opened_ = std::min(opened_, now);
  }
  void update(Micros now) override { now_ = now; }

  Micros deadline() const override {
    const bool celebrating =
        age() < kConfettiTime && app_.settings().effects && result().new_best();
    return celebrating ? now_ + kSecond / kFramesPerSecond : kNever;
  }

  void on_key(const Keystroke& key) override {
    if (editor_) return type(key);
    if (key.is(Command::Restart)) return retry(match_.setup());
    if (key.time - game_.ended_at < kIgnoreKeysFor || key.type == KeyEventType::Repeat) return;
    switch (key.code) {
      case keys::kEnter:  // unless it is a second player's late hard drop
        if (!live_.keyboard_shared()) retry(match_.setup());
        return;
      case keys::kEscape: return open_title(app_);
      case 'w': return open_replay(app_, live_.replay());
      case 'v': return open_review(app_, live_.replay());
      case 'b':
        if (!best_to_race().empty()) open_saved_game(app_, best_to_race(), OpenAs::Race);
        return;
      case 'n': return match_.setup().opponent_bot_level() ? play_suggested() : start_typing();
      case keys::kUp: --top_; return;
      case keys::kDown: ++top_; return;
      default: return;
    }
  }

  Progress think() override {
    if (!std::exchange(paced_, true) && !versus()) {
      pace_ = splits_of(live_.replay());
      return Progress::Changed;
    }
    if (review_.done()) return Progress::Idle;
    review_.think();
    if (!review_.done()) return Progress::Busy;
    keep_mistakes();
    return Progress::Changed;
  }

  Traits traits() const override {
    return {.rules = match_.setup().rules, .typing = editor_.has_value()};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    (versus() ? draw_match_result : draw_solo_result)(canvas, theme, result(), keys(), top_);
  }

 private:
  bool versus() const { return match_.setup().mode->versus(); }
  Ms age() const {
    return static_cast<Ms>(std::min<Micros>((now_ - opened_) / kMillisecond, kConfettiTime));
  }

  // The worst two, to come back as puzzles.
  void keep_mistakes() {
    std::vector<Mistake> mistakes;
    for (const Finding& finding : review_.findings()) {
      const bool own = !live_.keyboard_shared() && live_.replay().inherited_inputs == 0;
      const auto mistake =
          own && mistakes.size() < 2 ? mistake_from_finding(finding) : std::nullopt;
      if (mistake) mistakes.push_back(*mistake);
    }
    if (mistakes.empty()) return;
    app_.store.practice.change([mistakes, day = today()](PracticeProgress& practice) {
      for (const Mistake& mistake : mistakes) practice.add_mistake(mistake, day);
    });
  }

  ResultsScene result() const {
    ResultsScene result{.match = match_,
                        .scores = app_.scores(),
                        .splits = pace_,
                        .best_splits = *game_.best_splits,
                        .replay_name = live_.replay_name(),
                        .ranked = is_ranked(match_, live_.replay()),
                        .screen_age = age()};
    if (const int rank = result.rank(); rank > 0)
      result.player_name =
          editor_ ? editor_->with_cursor()
                  : result.scores.top(category_of(match_.setup()))[rank - 1].player_name;
    result.advice.push_back({"Looking it over…", Tone::Dim});
    if (review_.done())
      result.advice =
          finding_rows(review_.findings(), app_.usable_keys, ResultsScene::kMaxFindings);
    if (game_.rival && game_.rival->finished) result.rival = game_.rival->result;
    return result;
  }

  void retry(const Setup& setup) {
    if (game_.rival) return open_race(app_, game_.rival, Place::ReplaceCurrent);
    open_new_game(app_, setup, Place::ReplaceCurrent);
  }

  // The replay of the best game of this kind.
  std::string best_to_race() const {
    Category category = category_of(match_.setup());
    category.seeded = false;
    const std::vector<Score> top = app_.scores().top(category);
    return top.empty() || !can_be_raced(*category.mode) ? "" : top.front().replay_name;
  }

  void play_suggested() {
    Setup setup = match_.setup();
    setup.players.back() = PlayerSetup::bot(app_.scores().suggested_opponent());
    retry(setup);
  }

  void start_typing() {
    if (result().rank() > 0) editor_ = LineEditor(result().player_name);
  }

  void type(const Keystroke& key) {
    editor_->key(key);
    const std::string name(trimmed(editor_->text()));
    if (key.code == keys::kEnter || key.code == keys::kEscape) editor_.reset();
    if (key.code != keys::kEnter || name.empty()) return;
    Settings changed = app_.settings();
    changed.name = name;
    app_.store.settings.change(changed);
    app_.store.scores.rename_player(live_.replay_name(), name);
  }

  TextRows keys() const {
    if (editor_) return {key_row("enter", "keep"), escape_key_row("cancel")};
    TextRows rows = {
        key_row(app_.usable_keys.label(Command::Restart), versus() ? "rematch" : "retry"),
        key_row("w", "replay"), key_row("v", "review")};
    if (!best_to_race().empty()) rows.push_back(key_row("b", "race best"));
    if (match_.setup().opponent_bot_level()) rows.push_back(key_row("n", "next bot"));
    if (result().rank() > 0) rows.push_back(key_row("n", "name"));
    append(rows, {escape_key_row("title"), key_row(app_.usable_keys.label(Command::Quit), "quit")});
    return rows;
  }

  AppContext& app_;
  FinishedGame game_;
  const LiveMatch& live_;
  const Match& match_;
  Review review_;
  Micros opened_ = kNever;
  Micros now_ = 0;
  Splits pace_;
  bool paced_ = false;
  std::optional<LineEditor> editor_;
  int top_ = 0;
};

}  // namespace

void open_results(AppContext& app, FinishedGame game, const Keystroke* key) {
  app.router.open(std::make_unique<ResultsScreen>(app, std::move(game)), Place::ReplaceCurrent);
  if (key == nullptr) return;
  app.router.top().on_enter(key->time);
  app.router.top().on_key(*key);
}

}  // namespace blocks
