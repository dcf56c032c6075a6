#include "screens/drill.hpp"

#include "formats/fumen_conversion.hpp"
#include "practice/opener_series.hpp"
#include "screens/dialog.hpp"
#include "screens/drill_panel.hpp"
#include "screens/match_common.hpp"
#include "view/controls.hpp"
#include "view/match_view.hpp"

namespace blocks {
namespace {

constexpr KeyCode kKeepKey = 'k';

void show_closing_message(AppContext& app, const PuzzleSeries::Summary& summary) {
  constexpr int kTextWidth = 26;
  if (summary.closing_message.empty() || app.router.empty()) return;
  TextRows text = {{}};
  append(text, wrapped_rows(summary.closing_message, kTextWidth, Tone::Text));
  append(text, {{}, key_row("enter", "continue")});
  open_dialog(app, {.title = centred_row(summary.title, Tone::Accent), .text = text});
}

class DrillScreen final : public Screen {
 public:
  DrillScreen(AppContext& app, PuzzleSeriesPtr series, Puzzle first_puzzle)
      : app_(app), series_(std::move(series)), puzzle_(std::move(first_puzzle)) {
    start_attempt();
  }

  void on_key(const Keystroke& key) override {
    // After the verdict, Enter and the keep key work even if they are also bound to moves.
    if (key.action() && (in_progress() || (key.code != keys::kEnter && key.code != kKeepKey))) {
      attempt_->handle_key(key);
      handle_verdict();
    } else if (key.type != KeyEventType::Repeat) {
      handle_command(key);
    }
  }

  void on_raw_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Release) attempt_->handle_key(key);
  }

  Micros deadline() const override { return attempt_->deadline(); }
  void update(Micros now) override { attempt_->update(now, !app_.keyboard.keys_down().empty()); }

  void draw_wells(Canvas& canvas, const Theme& theme) override {
    view_.draw_wells(canvas, theme, attempt_->live().match());
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kMinPanelWidthForKeys = 24;
    const PuzzleSeries::Summary summary = series_->summary();
    Scene scene{.idle_status = {{summary.title, Tone::Dim}},
                .puzzle = drill_panel(app_, puzzle_, *attempt_, summary, answer_shown_)};
    if (lay_out(canvas.size(), rules(), 1).sides[0].right.width >= kMinPanelWidthForKeys) {
      scene.legend = legend();
    } else {
      scene.status = command_hints();
    }
    view_.draw(canvas, theme, attempt_->live().match(), std::move(scene));
  }

  Progress think() override {
    if (!attempt_->judge().searching()) return Progress::Idle;
    if (attempt_->think()) return Progress::Busy;
    handle_verdict();
    return Progress::Changed;
  }

  void on_close() override { record_miss_if_started(); }

  Traits traits() const override {
    return {.rules = &rules(),
            .clears_canvas_itself = true,
            .playing = attempt_->live().running(),
            .notices_at_bottom = true};
  }

 private:
  const Rules& rules() const { return *puzzle_.rules; }
  bool in_progress() const { return attempt_->verdict() == Verdict::InProgress; }
  bool solved() const { return attempt_->verdict() == Verdict::Solved; }
  bool missed() const { return attempt_->verdict() == Verdict::Missed; }

  // ---- Commands ----

  void handle_command(const Keystroke& key) {
    // A newcomer presses Enter to say "OK" to a lesson's instruction, and does not mean to skip it.
    const bool enter_skips = !in_progress() || puzzle_.taught_actions.empty();
    if (key.code == keys::kEscape) {
      app_.router.back();
    } else if (key.code == keys::kTab || (key.code == keys::kEnter && enter_skips)) {
      next_puzzle();
    } else if (key.is(Command::Restart)) {
      start_attempt();
    } else if (key.is(Command::Undo)) {
      record_miss_if_started();
      verdict_handled_ = false;
      attempt_->undo();
    } else if (key.is(Command::Hint)) {
      record_first_try(false);
      answer_shown_ = true;
      if (!in_progress()) start_attempt();
    } else if (key.is(Command::Copy)) {
      app_.copy_fumen(solved() ? "solution" : "puzzle", [this] {
        return fumen_of(rules(), puzzle_.start,
                        solved() ? attempt_->locked_pieces() : std::vector<Piece>());
      });
    } else if (key.is(Command::Sandbox)) {
      record_first_try(false);
      open_sandbox(app_, rules(), position_to_study());
    } else if (key.is(Command::Edit)) {
      record_first_try(false);
      open_editor(app_, EditorState{&rules(), position_to_study()});
    } else if (key.is(Command::Redo) && puzzle_.fitting_openers && in_progress()) {
      attempt_->say_none_fits();
      handle_verdict();
    } else if (OpenerSeries* series = series_->as_opener_series()) {
      handle_opener_command(*series, key);
    }
  }

  void handle_opener_command(OpenerSeries& series, const Keystroke& key) {
    if (key.code == kKeepKey && can_keep()) {
      open_keep_setup(app_, series.opener(),
                      [&series](const Opener& kept) { series.on_kept(kept); });
      return;
    }
    const bool harder = key.code == '+' || key.code == '=';
    if (!harder && key.code != '-') return;
    if (series.change_grade(harder ? 1 : -1)) next_puzzle();
  }

  bool can_keep() const {
    const OpenerSeries* series = series_->as_opener_series();
    return series != nullptr && series->opener().name.empty();
  }

  StartPosition position_to_study() const {
    if (missed()) return puzzle_.start;
    const PieceQueue& pieces = attempt_->judge().state().piece_queue;
    const Engine& engine = attempt_->engine();
    return {.board = engine.board(),
            .queue = pieces.queue,
            .held = pieces.held,
            .chain = engine.chain()};
  }

  // ---- Attempts and their results ----

  void start_attempt() {
    record_miss_if_started();
    verdict_handled_ = false;
    attempt_ = std::make_unique<PuzzleAttempt>(
        puzzle_, app_.keyboard_player(KeySet::Solo, *puzzle_.rules), sounds_);
  }

  // The finesse drill goes straight on after a success, and shows the answer after a miss.
  void handle_verdict() {
    if (in_progress() || verdict_handled_) return;
    verdict_handled_ = true;
    record_first_try(solved());
    const bool finesse_drill =
        puzzle_.goal == Puzzle::Goal::Finesse && puzzle_.taught_actions.empty();
    if (finesse_drill && solved()) {
      next_puzzle();
      return;
    }
    if (finesse_drill) answer_shown_ = true;
    app_.speaker.play(SoundEffect{solved() ? Sound::LevelUp : Sound::Garbage});
  }

  // Only the first result for each puzzle counts.
  void record_first_try(bool success) {
    if (!first_try_recorded_) series_->record_first_try(success);
    first_try_recorded_ = true;
  }

  void record_miss_if_started() {
    if (attempt_ && !attempt_->locked_pieces().empty()) record_first_try(false);
  }

  // A missed puzzle cannot be skipped if it only asks for pieces to be put on the targets shown.
  bool must_retry() const {
    return missed() && !puzzle_.plans.empty() && puzzle_.help == Puzzle::Help::Targets;
  }

  void next_puzzle() {
    if (must_retry()) {
      start_attempt();
      return;
    }
    record_miss_if_started();
    std::optional<Puzzle> puzzle = series_->next();
    if (!puzzle) {
      app_.router.back();
      show_closing_message(app_, series_->summary());
      return;
    }
    attempt_.reset();
    puzzle_ = std::move(*puzzle);
    first_try_recorded_ = false;
    answer_shown_ = false;
    start_attempt();
  }

  // ---- The lists of keys ----

  TextRows command_hints() const {
    // The column of keys is wider after the verdict, to make room for "enter".
    const int key_width = text_width(in_progress() ? "tab " : "enter ");
    TextRows rows;
    const auto add = [&](const std::string& keys, const char* meaning) {
      rows.push_back(key_row(keys, meaning, key_width));
    };
    const auto label = [&](Command command) { return app_.usable_keys.label(command); };
    if (in_progress()) {
      if (puzzle_.fitting_openers) add(label(Command::Redo), "none fits");
      add(label(Command::Hint), "answer");
      add(label(Command::Restart), "retry");
      add("tab", "skip");
    } else if (solved()) {
      add("enter", "next");
      if (puzzle_.goal == Puzzle::Goal::Opener) add(label(Command::Sandbox), "play on");
      add(label(Command::Restart), "again");
      add(label(Command::Copy), "copy");
    } else if (must_retry()) {
      add("enter", "retry");
      add(label(Command::Hint), "answer");
    } else {
      add(label(Command::Restart), "retry");
      add(label(Command::Hint), "answer");
      add(label(Command::Undo), "undo");
      add("enter", "next");
    }
    if (in_progress() && series_->as_opener_series() != nullptr) add("- +", "easy/hard");
    if (can_keep()) add("k", "keep");
    rows.push_back(escape_key_row("back", key_width));
    return rows;
  }

  // A lesson does not list the keys for the piece, because it teaches them one at a time.
  TextRows legend() const {
    TextRows rows = command_hints();
    if (!in_progress() || !puzzle_.taught_actions.empty()) return rows;
    rows.emplace_back();
    append(rows, piece_controls(app_.usable_keys, KeySet::Solo, rules()));
    append(rows, extra_controls(app_.usable_keys, rules()));
    return rows;
  }

  AppContext& app_;
  PuzzleSeriesPtr series_;
  Puzzle puzzle_;
  MatchSounds sounds_{app_.speaker};
  std::unique_ptr<PuzzleAttempt> attempt_;
  MatchView view_;
  bool first_try_recorded_ = false;
  bool verdict_handled_ = false;
  bool answer_shown_ = false;
};

}  // namespace

void open_series(AppContext& app, PuzzleSeriesPtr series) {
  std::optional<Puzzle> first = series->next();
  if (first) {
    app.router.open(std::make_unique<DrillScreen>(app, std::move(series), std::move(*first)));
  } else {
    show_closing_message(app, series->summary());
  }
}

}  // namespace blocks
