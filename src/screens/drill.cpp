// The drill screen plays a series of puzzles. It shows each puzzle's goal and the verdict on an
// attempt, gives the answer on request, and moves on to the next puzzle.
#include <algorithm>

#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/notation.hpp"
#include "live/puzzle_attempt.hpp"
#include "practice/opener_series.hpp"
#include "practice/quiz_puzzle.hpp"
#include "practice/series.hpp"
#include "practice/solution_drill.hpp"
#include "screens/dialog.hpp"
#include "screens/match_common.hpp"
#include "view/controls.hpp"
#include "view/match_view.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr KeyCode kKeepKey = 'k';

// Returns a sentence such as "TKI and MKO fit the bag ILOZJST."
std::string fitting_openers_text(const Puzzle& puzzle) {
  const std::vector<std::string>& titles = *puzzle.fitting_openers;
  const std::string bag = "the bag " + format_queue(std::span(puzzle.start.queue).first(kShapes));
  if (titles.empty()) return "None of your openers fits " + bag + ".";
  if (titles.size() == 1) return titles.front() + " fits " + bag + ".";
  return joined({titles.begin(), titles.end() - 1}, ", ") + " and " + titles.back() + " fit " +
         bag + ".";
}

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
    const PieceQueue& pieces = judge().state().piece_queue;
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

  // Counts the pieces of an opener's answer up to and including the last of the current stage.
  std::size_t count_to_end_of_stage(const Route& route) const {
    const std::vector<Move>& answer = judge().answer();
    PuzzleState state = judge().state();
    const std::size_t stage = state.route_progress.current_stage(route);
    std::size_t count = 0;
    while (count < answer.size() && state.route_progress.current_stage(route) == stage)
      state.play(puzzle_, answer[count++].placement);
    return count;
  }

  std::vector<Target> targets() const {
    const Route* route = judge().route();
    const PuzzleState& state = judge().state();
    const bool at_stage_start =
        route != nullptr ? state.route_progress.between_stages(*route) : state.pieces_placed == 0;
    if (help() == Puzzle::Help::None) return {};
    if (help() == Puzzle::Help::FirstLook && !at_stage_start) return {};

    std::vector<Piece> pieces = pieces_of(judge().answer());
    if (route != nullptr) {
      pieces.resize(count_to_end_of_stage(*route));
    } else if (puzzle_.plans.empty()) {
      // The targets stop at the first line clear, since a later piece might be drawn split in two.
      pieces.resize(count_to_first_clear(pieces));
    }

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
    return {{"KEYS", Tone::Dim}, {placement_keys_text(move.placement)}};
  }

  std::string placement_keys_text(const Placement& placement) const {
    const Bindings& bindings = app_.usable_keys;
    const Board& board = attempt_->engine().board();
    const ActionSet unbound = bindings.unbound_for_hints();
    if (const std::optional<Keys> keys = guide_keys(rules(), board, placement, unbound))
      return keys_text(*keys, bindings);
    const std::optional<Keys> keys =
        find_path(rules(), board, spawned(rules(), placement.piece.shape), Gravity::Gradual,
                  placement, unbound);
    if (!keys) return "needs a key that is not bound";
    // An opener needs such a path only after the player has left the guide. Its keys are not
    // listed, because nobody can count the rows of a soft drop at full speed.
    if (puzzle_.goal == Puzzle::Goal::Opener) return "needs a slow soft drop, stopped in mid-air";
    return keys_text(*keys, bindings);
  }

  // An opener's instructions change when it reaches its payoff, and when it is over.
  std::string instructions() const {
    const Route* route = judge().route();
    if (route == nullptr) return puzzle_.instructions;
    const std::size_t stage = judge().state().route_progress.current_stage(*route);
    if (stage == route->stages.size()) return "You built " + route->title + ".";
    if (puzzle_.fitting_openers) return solved() ? "Right." : puzzle_.instructions;
    if (solved()) return "You built it. The next pieces do not suit this variant.";
    switch (route->stages[stage].kind) {
      case Stage::Kind::PerfectClear: return "Make the perfect clear.";
      case Stage::Kind::Combo: return "Now clear a line with every piece.";
      default: return puzzle_.instructions;
    }
  }

  PuzzlePanel puzzle_panel(const PuzzleSeries::Summary& summary) const {
    const PieceQueue& pieces = judge().state().piece_queue;
    PuzzlePanel panel{.instructions = {{instructions(), Tone::Strong}},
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
    if (puzzle_.fitting_openers && (!in_progress() || answer_shown_))
      panel.instructions.push_back({fitting_openers_text(puzzle_), Tone::Accent});
    return panel;
  }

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
SeriesContext series_context(AppContext& app,
                             const std::vector<DropPosition>& weak_positions = {}) {
  StoredFile<PracticeProgress>& progress = app.store.practice;
  app.store.notices.try_or_log([&] { progress.load(); });
  return {.progress = progress.get(),
          .change_progress = [&progress](const auto& edit) { progress.change(edit); },
          .weak_positions =
              [&app, weak_positions] {
                return weak_positions.empty() ? recent_fault_positions(app.store) : weak_positions;
              },
          .seed = app.launch.seed.value_or(random_seed()),
          .today = today(),
          .rules = app.practice_rules};
}

std::vector<Opener> chosen_openers(const KeptSetups& setups) {
  std::vector<Opener> chosen = setups.all_openers();
  std::erase_if(chosen, [&](const Opener& opener) { return !setups.is_chosen(opener.name); });
  return chosen;
}

}  // namespace

void open_drill(AppContext& app, std::string_view name) {
  app.store.notices.try_or_show([&] {
    const KeptSetups& setups = app.store.setups.get();
    if (const Opener* setup = setups.find(name)) {
      open_setup_drill(app, *setup, *app.practice_rules);
    } else if (name == kAnyBagName) {
      open_series(app, make_any_bag_series(chosen_openers(setups), series_context(app)));
    } else {
      setups.check_drill_name(name);
      open_series(app, make_series(name, series_context(app)));
    }
  });
}

void open_setup_drill(AppContext& app, const Opener& setup, const Rules& rules) {
  SeriesContext context = series_context(app);
  context.rules = &rules;
  auto series = std::make_unique<OpenerSeries>(setup, context);
  if (setup.name.empty() && !series->warning().empty())
    app.store.notices.show_info(series->warning());
  open_series(app, std::move(series));
}

void open_habit_drill(AppContext& app, const Habit& habit) {
  open_series(app, make_series(habit.drill, series_context(app, habit.positions)));
}

void open_solution_drill(AppContext& app, std::shared_ptr<const Study> study) {
  open_series(app, make_solution_series(std::move(study), app.launch.seed.value_or(random_seed())));
}

void open_quiz(AppContext& app, const EditorState& state) {
  app.store.notices.try_or_show([&] {
    if (const std::optional<Opener> setup = setup_in(state)) {
      // A pasted fumen always has the guideline rules, so the practice menu's rules replace those.
      const bool has_own_rules = state.rules != &drill_rules();
      open_setup_drill(app, *setup, has_own_rules ? *state.rules : *app.practice_rules);
    } else {
      open_series(app, make_quiz_series(make_quiz(state)));
    }
  });
}

}  // namespace blocks
