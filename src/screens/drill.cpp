// A course of puzzles being played: the goal, the verdict, the answer, and the next one.
#include <algorithm>
#include <utility>

#include "audio/sounds.hpp"
#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "live/keyboard_player.hpp"
#include "live/puzzle_attempt.hpp"
#include "practice/series.hpp"
#include "screens/dialog.hpp"
#include "screens/screens.hpp"
#include "search/moves.hpp"
#include "view/controls.hpp"
#include "view/match_view.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// Shows the words with which a series ends, if it has any.
void show_closing_words(AppContext& app, const PuzzleSeries::Summary& summary) {
  constexpr int kWidth = 26;
  if (summary.closing_message.empty() || app.router.empty()) return;
  TextRows text = {{}};
  append(text, wrapped_rows(summary.closing_message, kWidth, Tone::Text));
  append(text, {{}, key_row("enter", "go on")});
  open_dialog(app, {.title = centred_row(summary.title, Tone::Accent),
                    .text = text,
                    .other_key = [&app](const Keystroke&) { app.router.back(); }});
}

class DrillScreen final : public Screen, MatchObserver {
 public:
  DrillScreen(AppContext& app, PuzzleSeriesPtr course, Puzzle first)
      : app_(app), course_(std::move(course)), puzzle_(std::move(first)) {
    retry();
  }

  void on_key(const Keystroke& key) override {
    const bool open = attempt_->verdict() == Verdict::InProgress;
    if (key.action() && (open || key.code != keys::kEnter)) {
      attempt_->handle_key(key);
      return settle();
    }
    if (key.type == KeyEventType::Repeat) return;
    if (key.code == keys::kEscape) return app_.router.back();
    if (key.code == keys::kEnter || key.code == keys::kTab) return next();
    if (key.is(Command::Restart)) retry();
    if (key.is(Command::Undo)) undo();
    if (key.is(Command::Hint)) show_answer();
    if (key.is(Command::Copy)) copy();
    if (key.is(Command::Sandbox) || key.is(Command::Edit)) take_elsewhere(key);
  }

  void on_raw_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Release) attempt_->handle_key(key);
  }
  void update(Micros now) override { attempt_->update(now, !app_.keyboard.keys_down().empty()); }
  Micros deadline() const override { return attempt_->deadline(); }

  Progress think() override {
    if (!attempt_->judge().searching()) return Progress::Idle;
    if (attempt_->think()) return Progress::Busy;
    settle();
    return Progress::Changed;
  }

  void on_close() override { give_up(); }

  Traits traits() const override {
    return {.rules = puzzle_.rules,
            .clears_canvas_itself = true,
            .playing = attempt_->live().running(),
            .notices_at_bottom = true};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    Scene scene{
        .legend = keys(), .idle_status = {{course_->summary().title, Tone::Dim}}, .puzzle = task()};
    const bool beside = lay_out(canvas.size(), *puzzle_.rules, 1).sides[0].right.width >= 24;
    if (beside && attempt_->verdict() == Verdict::InProgress && puzzle_.taught_actions.empty()) {
      scene.legend.emplace_back();
      append(scene.legend, piece_controls(app_.usable_keys, KeySet::Solo, *puzzle_.rules));
      append(scene.legend, extra_controls(app_.usable_keys, *puzzle_.rules));
    }
    if (!beside) scene.status = std::exchange(scene.legend, {});
    view_.draw(canvas, theme, attempt_->live().match(), std::move(scene));
  }

 private:
  void on_action(int /*side*/, Action action) override {
    app_.speaker.play(sound_effect_for(action));
  }
  void on_event(int /*side*/, const Event& event) override {
    app_.speaker.play(sound_effect_for(event));
  }

  // ---- From one try to the next ----

  void settle() {
    const Verdict verdict = attempt_->verdict();
    if (verdict == Verdict::InProgress || std::exchange(settled_, true)) return;
    const bool flows = puzzle_.goal == Puzzle::Goal::Finesse && puzzle_.taught_actions.empty();
    count(verdict == Verdict::Solved);
    if (verdict == Verdict::Solved && flows) return next();
    answering_ = answering_ || flows;
    app_.speaker.play(SoundEffect{verdict == Verdict::Solved ? Sound::LevelUp : Sound::Garbage});
  }

  void count(bool solved) {
    if (!std::exchange(counted_, true)) course_->record_first_try(solved);
  }
  void give_up() {
    if (attempt_ && !attempt_->locked_pieces().empty()) count(false);
  }

  void retry() {
    give_up();
    settled_ = false;
    attempt_ = std::make_unique<PuzzleAttempt>(puzzle_, app_.keyboard_player(KeySet::Solo),
                                               static_cast<MatchObserver&>(*this));
  }

  void undo() {
    give_up();
    settled_ = false;
    attempt_->undo();
  }

  // A target that was missed is tried again, rather than passed over.
  bool must_retry() const {
    return attempt_->verdict() == Verdict::Missed && !puzzle_.plans.empty() &&
           puzzle_.stage_ends.empty() && puzzle_.help == Puzzle::Help::Targets;
  }

  void next() {
    if (must_retry()) return retry();
    give_up();
    std::optional<Puzzle> puzzle = course_->next();
    if (!puzzle) {
      app_.router.back();
      show_closing_words(app_, course_->summary());
      return;
    }
    attempt_.reset();
    puzzle_ = std::move(*puzzle);
    counted_ = answering_ = false;
    retry();
  }

  void show_answer() {
    count(false);
    answering_ = true;
    if (attempt_->verdict() != Verdict::InProgress) retry();
  }

  // ---- Taking it elsewhere ----

  void copy() {
    const bool solved = attempt_->verdict() == Verdict::Solved;
    app_.copy_fumen(solved ? "solution" : "puzzle", [&] {
      return fumen_of(*puzzle_.rules, puzzle_.start,
                      solved ? attempt_->locked_pieces() : std::vector<Piece>());
    });
  }

  void take_elsewhere(const Keystroke& key) {
    count(false);
    StartPosition position{.board = attempt_->engine().board(),
                           .queue = attempt_->judge().state().piece_queue.queue,
                           .held = attempt_->judge().state().piece_queue.held};
    if (attempt_->verdict() == Verdict::Missed) position = puzzle_.start;
    if (key.is(Command::Edit)) return open_editor(app_, EditorState{puzzle_.rules, position});
    open_sandbox(app_, *puzzle_.rules, position);
  }

  // ---- What it shows ----

  Puzzle::Help help() const { return answering_ ? Puzzle::Help::Full : puzzle_.help; }

  // Pieces that come after a clear would be drawn in parts.
  std::size_t until_rows_clear(const std::vector<Piece>& pieces) const {
    Grid grid = attempt_->judge().state().grid;
    std::size_t count = 0;
    while (count < pieces.size() && grid.fill(cells(*puzzle_.rules, pieces[count++])) == 0)
      continue;
    return count;
  }

  // An opener is shown a bag at a time.
  std::vector<Target> targets() const {
    const int placed = attempt_->judge().state().pieces_placed;
    const auto stage =
        std::upper_bound(puzzle_.stage_ends.begin(), puzzle_.stage_ends.end(), placed);
    const bool stage_begins = placed == (stage == puzzle_.stage_ends.begin() ? 0 : stage[-1]);
    if (help() == Puzzle::Help::None || (help() == Puzzle::Help::FirstLook && !stage_begins))
      return {};
    std::vector<Piece> pieces = pieces_of(attempt_->judge().answer());
    if (stage != puzzle_.stage_ends.end())
      pieces.resize(std::min<std::size_t>(pieces.size(), *stage - placed));
    if (puzzle_.plans.empty()) pieces.resize(until_rows_clear(pieces));
    std::vector<Target> all;
    for (const auto& points :
         cells_before_line_clears(*puzzle_.rules, attempt_->engine().board(), pieces))
      all.push_back({pieces[all.size()].shape, points});
    return all;
  }

  // From where the piece came in, so that they stay put while they are being read.
  TextRows advice() const {
    const std::vector<Move>& answer = attempt_->judge().answer();
    if (help() != Puzzle::Help::Full || answer.empty())
      return lesson_controls(app_.usable_keys, puzzle_.taught_actions);
    const Placement& placement = answer.front().placement;
    if (answer.front().hold)
      return {{"KEYS", Tone::Dim}, {keys_text({Action::Hold}, app_.usable_keys) + " to hold"}};
    const auto keys =
        find_path(*puzzle_.rules, attempt_->engine().board(),
                  spawned(*puzzle_.rules, placement.piece.shape), Gravity::Gradual, placement,
                  app_.usable_keys.unbound_for_hints(app_.keyboard.reports_releases()));
    return {{"KEYS", Tone::Dim},
            {keys ? keys_text(*keys, app_.usable_keys) : "a key that is not bound"}};
  }

  PuzzlePanel task() const {
    const PuzzleSeries::Summary report = course_->summary();
    const Verdict verdict = attempt_->verdict();
    const PieceQueue& piece_queue = attempt_->judge().state().piece_queue;
    PuzzlePanel task{.instructions = {{puzzle_.task, Tone::Strong}},
                     .main_figure = {report.main_label, report.main_value},
                     .pieces_left = verdict == Verdict::InProgress
                                        ? static_cast<int>(piece_queue.queue.size())
                                        : 0,
                     .preview_slots = static_cast<int>(puzzle_.start.queue.size()) - 1,
                     .held = piece_queue.held};
    for (const auto& [label, value] : report.other_stats)
      task.minor_figures.push_back({label, value});
    if (verdict == Verdict::InProgress) {
      task.targets = targets();
      task.advice = advice();
    } else if (verdict == Verdict::Solved) {
      task.verdict = {"SOLVED", Tone::Good};
    } else {
      task.verdict = {"MISSED", Tone::Bad};
      task.instructions = {{attempt_->judge().miss_reason().empty()
                                ? "The stack reached the top."
                                : attempt_->judge().miss_reason(),
                            Tone::Warn}};
    }
    return task;
  }

  // While a puzzle is open they stand above the piece's keys, and in the same columns.
  TextRows keys() const {
    const int column = attempt_->verdict() == Verdict::InProgress ? 4 : 6;
    const auto row = [&](Command command, const char* meaning) {
      return key_row(app_.usable_keys.label(command), meaning, column);
    };
    const TextRow back = escape_key_row("back", column);
    switch (attempt_->verdict()) {
      case Verdict::Solved:
        return {key_row("enter", "next", column), row(Command::Restart, "again"),
                row(Command::Copy, "copy"), back};
      case Verdict::Missed:
        if (must_retry())
          return {key_row("enter", "retry", column), row(Command::Hint, "answer"), back};
        return {row(Command::Restart, "retry"), row(Command::Hint, "answer"),
                row(Command::Undo, "undo"), key_row("enter", "next", column), back};
      default:
        return {row(Command::Hint, "answer"), row(Command::Restart, "retry"),
                key_row("tab", "skip"), back};
    }
  }

  AppContext& app_;
  PuzzleSeriesPtr course_;
  Puzzle puzzle_;
  std::unique_ptr<PuzzleAttempt> attempt_;
  MatchView view_;
  bool counted_ = false;  // this puzzle is in the record
  bool settled_ = false;  // this try's verdict has been acted on
  bool answering_ = false;
};

void open_series(AppContext& app, PuzzleSeriesPtr series) {
  std::optional<Puzzle> first = series->next();
  if (first) {
    app.router.open(std::make_unique<DrillScreen>(app, std::move(series), std::move(*first)));
  } else {
    show_closing_words(app, series->summary());
  }
}

// Lists each of the player's recent finesse faults once for every few times that they made it.
std::vector<DropPosition> weak_positions(Store& store) {
  constexpr int kFaultsPerEntry = 3;
  constexpr int kMaxEntries = 10;
  std::vector<DropPosition> positions;
  store.notices.try_or_log([&] {
    for (const CategoryStats& stats : stats_by_category(store.history.load(store.scores.get()))) {
      for (const auto& [position, times] : stats.faults)
        positions.insert(positions.end(), std::clamp(times / kFaultsPerEntry, 1, kMaxEntries),
                         position);
    }
  });
  return positions;
}

}  // namespace

void open_drill(AppContext& app, std::string_view name) {
  StoredFile<PracticeProgress>& progress = app.store.practice;
  app.store.notices.try_or_log([&] { progress.load(); });
  const SeriesContext context{
      .progress = progress.get(),
      .change_progress = [&progress](const auto& edit) { progress.change(edit); },
      .weak_positions = [&app] { return weak_positions(app.store); },
      .seed = app.launch.seed.value_or(random_seed()),
      .today = today()};
  open_series(app, make_series(name, context));
}

void open_quiz(AppContext& app, const EditorState& state) {
  app.store.notices.try_or_show([&] { open_series(app, make_quiz_series(make_quiz(state))); });
}

}  // namespace blocks
