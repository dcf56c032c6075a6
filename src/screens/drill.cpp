// The drill screen plays a series of puzzles. It shows each puzzle's goal and the verdict on an
// attempt, gives the answer on request, and moves on to the next puzzle.
#include <algorithm>

#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "live/puzzle_attempt.hpp"
#include "practice/series.hpp"
#include "screens/dialog.hpp"
#include "screens/match_common.hpp"
#include "view/controls.hpp"
#include "view/match_view.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

void show_closing_message(AppContext& app, const PuzzleSeries::Summary& summary) {
  constexpr int kTextWidth = 26;
  if (summary.closing_message.empty() || app.router.empty()) return;
  TextRows text = {{}};
  append(text, wrapped_rows(summary.closing_message, kTextWidth, Tone::Text));
  append(text, {{}, key_row("enter", "continue")});
  open_dialog(app, {.title = centred_row(summary.title, Tone::Accent),
                    .text = text,
                    .on_other_key = [&app](const Keystroke&) { app.router.back(); }});
}

class DrillScreen final : public Screen {
 public:
  DrillScreen(AppContext& app, PuzzleSeriesPtr series, Puzzle first_puzzle)
      : app_(app), series_(std::move(series)), puzzle_(std::move(first_puzzle)) {
    start_attempt();
  }

  void on_key(const Keystroke& key) override {
    // After the verdict, Enter means "next" even if it is also bound to a move.
    if (key.action() && (in_progress() || key.code != keys::kEnter)) {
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
    Scene scene{.idle_status = {{summary.title, Tone::Dim}}, .puzzle = puzzle_panel(summary)};
    if (lay_out(canvas.size(), rules(), 1).sides[0].right.width >= kMinPanelWidthForKeys) {
      scene.legend = legend();
    } else {
      scene.status = command_hints();
    }
    view_.draw(canvas, theme, attempt_->live().match(), std::move(scene));
  }

  Progress think() override {
    if (!judge().searching()) return Progress::Idle;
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
  const Judge& judge() const { return attempt_->judge(); }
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
    }
  }

  StartPosition position_to_study() const {
    if (missed()) return puzzle_.start;
    const PieceQueue& pieces = judge().state().piece_queue;
    return {.board = attempt_->engine().board(), .queue = pieces.queue, .held = pieces.held};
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
    return missed() && !puzzle_.plans.empty() && puzzle_.stage_ends.empty() &&
           puzzle_.help == Puzzle::Help::Targets;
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

  // ---- Drawing ----

  Puzzle::Help help() const { return answer_shown_ ? Puzzle::Help::Full : puzzle_.help; }

  // Counts the pieces up to and including the first that clears a line.
  std::size_t count_to_first_clear(const std::vector<Piece>& pieces) const {
    Grid grid = judge().state().grid;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const int lines_cleared = grid.fill(cells(rules(), pieces[i]));
      if (lines_cleared > 0) return i + 1;
    }
    return pieces.size();
  }

  std::vector<Target> targets() const {
    const std::vector<int>& stage_ends = puzzle_.stage_ends;
    const int placed = judge().state().pieces_placed;
    const bool at_stage_start =
        placed == 0 || std::binary_search(stage_ends.begin(), stage_ends.end(), placed);
    if (help() == Puzzle::Help::None) return {};
    if (help() == Puzzle::Help::FirstLook && !at_stage_start) return {};

    std::vector<Piece> pieces = pieces_of(judge().answer());
    // An opener shows only the pieces of its current stage.
    const auto stage_end = std::upper_bound(stage_ends.begin(), stage_ends.end(), placed);
    if (stage_end != stage_ends.end())
      pieces.resize(std::min<std::size_t>(pieces.size(), *stage_end - placed));
    // The targets stop at the first line clear, because a later piece might be drawn split in two.
    if (puzzle_.plans.empty()) pieces.resize(count_to_first_clear(pieces));

    const auto piece_cells = cells_before_line_clears(rules(), attempt_->engine().board(), pieces);
    std::vector<Target> result;
    result.reserve(piece_cells.size());
    for (std::size_t i = 0; i < piece_cells.size(); ++i)
      result.push_back({pieces[i].shape, piece_cells[i]});
    return result;
  }

  // The keys lead from the piece's spawn position, so that they do not change as the piece moves.
  TextRows key_advice() const {
    const Bindings& bindings = app_.usable_keys;
    if (help() != Puzzle::Help::Full || judge().answer().empty())
      return lesson_controls(bindings, puzzle_.taught_actions);
    const Move& move = judge().answer().front();
    if (move.hold) return {{"KEYS", Tone::Dim}, {keys_text({Action::Hold}, bindings) + " to hold"}};
    const std::optional<Keys> path =
        find_path(rules(), attempt_->engine().board(), spawned(rules(), move.placement.piece.shape),
                  Gravity::Gradual, move.placement,
                  bindings.unbound_for_hints(app_.keyboard.reports_releases()));
    return {{"KEYS", Tone::Dim},
            {path ? keys_text(*path, bindings) : "needs a key that is not bound"}};
  }

  PuzzlePanel puzzle_panel(const PuzzleSeries::Summary& summary) const {
    const PieceQueue& pieces = judge().state().piece_queue;
    PuzzlePanel panel{.instructions = {{puzzle_.instructions, Tone::Strong}},
                      .main_figure = {summary.main_label, summary.main_value},
                      .preview_slots = static_cast<int>(puzzle_.start.queue.size()) - 1,
                      .held = pieces.held};
    for (const auto& [label, value] : summary.other_stats)
      panel.minor_figures.push_back({label, value});
    if (in_progress()) {
      panel.pieces_left = static_cast<int>(pieces.queue.size());
      panel.targets = targets();
      panel.advice = key_advice();
    } else if (solved()) {
      panel.verdict = {"SOLVED", Tone::Good};
    } else {
      const std::string& reason = judge().miss_reason();
      panel.verdict = {"MISSED", Tone::Bad};
      panel.instructions = {{reason.empty() ? "You topped out." : reason, Tone::Warn}};
    }
    return panel;
  }

  TextRows command_hints() const {
    const std::string answer_key = app_.usable_keys.label(Command::Hint);
    const std::string retry_key = app_.usable_keys.label(Command::Restart);
    if (in_progress()) {
      return {key_row(answer_key, "answer"), key_row(retry_key, "retry"), key_row("tab", "skip"),
              escape_key_row("back")};
    }
    // The column of keys is wider after the verdict, to make room for "enter".
    constexpr int kKeyWidth = 6;
    const TextRow next = key_row("enter", "next", kKeyWidth);
    const TextRow answer = key_row(answer_key, "answer", kKeyWidth);
    const TextRow back = escape_key_row("back", kKeyWidth);
    if (solved()) {
      return {next, key_row(retry_key, "again", kKeyWidth),
              key_row(app_.usable_keys.label(Command::Copy), "copy", kKeyWidth), back};
    }
    if (must_retry()) return {key_row("enter", "retry", kKeyWidth), answer, back};
    return {key_row(retry_key, "retry", kKeyWidth), answer,
            key_row(app_.usable_keys.label(Command::Undo), "undo", kKeyWidth), next, back};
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

void open_series(AppContext& app, PuzzleSeriesPtr series) {
  std::optional<Puzzle> first = series->next();
  if (first) {
    app.router.open(std::make_unique<DrillScreen>(app, std::move(series), std::move(*first)));
  } else {
    show_closing_message(app, series->summary());
  }
}

// Lists the placements at which the player has recently made finesse faults. A frequent fault is
// listed several times, so that the drill picks it more often.
std::vector<DropPosition> recent_fault_positions(Store& store) {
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

// Without `weak_positions`, the finesse drill takes them from the history.
void open_named_series(AppContext& app, std::string_view name,
                       const std::vector<DropPosition>& weak_positions) {
  StoredFile<PracticeProgress>& progress = app.store.practice;
  app.store.notices.try_or_log([&] { progress.load(); });
  const SeriesContext context{
      .progress = progress.get(),
      .change_progress = [&progress](const auto& edit) { progress.change(edit); },
      .weak_positions =
          [&app, weak_positions] {
            return weak_positions.empty() ? recent_fault_positions(app.store) : weak_positions;
          },
      .seed = app.launch.seed.value_or(random_seed()),
      .today = today(),
      .rules = app.practice_rules};
  open_series(app, make_series(name, context));
}

}  // namespace

void open_drill(AppContext& app, std::string_view name) { open_named_series(app, name, {}); }

void open_habit_drill(AppContext& app, const Habit& habit) {
  open_named_series(app, habit.drill, habit.positions);
}

void open_quiz(AppContext& app, const EditorState& state) {
  app.store.notices.try_or_show([&] { open_series(app, make_quiz_series(make_quiz(state))); });
}

}  // namespace blocks
