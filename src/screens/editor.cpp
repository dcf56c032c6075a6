// The board editor, where the player paints a position and then plays, solves or shares it.
#include "view/editor.hpp"

#include <algorithm>

#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "screens/dialog.hpp"
#include "screens/editor_input.hpp"
#include "screens/editor_study.hpp"
#include "screens/screens.hpp"
#include "search/solver.hpp"

namespace blocks {
namespace {

// Tells a pasted queue, quiz or pattern from a pasted board or fumen.
bool is_queue_text(std::string_view text) {
  if (text.starts_with("#Q=")) return true;
  if (text.empty() || is_fumen(text)) return false;
  if (lowercased(text).find_first_not_of("iotszjl,; \r\n") == std::string::npos) return true;
  // A board's comments may mention a pattern.
  const Words lines = split(text, '\n');
  return std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
    const std::string_view before_comment = take_until(line, '#');
    return before_comment.find_first_of("*[") != std::string_view::npos &&
           before_comment.find_first_of("._") == std::string_view::npos;
  });
}

// Lays key hints out in two columns, which halves their height.
TextRows hints_in_two_columns(const TextRows& hints) {
  constexpr int kColumnWidth = 14;
  const std::size_t height = (hints.size() + 1) / 2;
  TextRows rows(height);
  for (std::size_t i = 0; i < hints.size(); ++i) {
    const std::string text = std::string(trimmed(hints[i].first)) + " " + hints[i].second;
    if (i < height) {
      rows[i].first = padded_to(text, kColumnWidth);
    } else {
      rows[i - height].second = text;
    }
  }
  return rows;
}

class EditorScreen : public Screen {
 public:
  explicit EditorScreen(AppContext& app) : app_(app) {}

  void on_enter(Micros /*now*/) override {
    // A study is still there after its drill, or after the list of keys.
    if (!study_ || !study_->is_of(state())) clear_solution();
    input_.fit_cursor_to_rules();
  }

  void on_key(const Keystroke& key) override {
    if (is_modifier(key.code) || key.alt) return;
    const KeyCode code = key.text != 0 ? key_code_for(key.text) : key.code;
    if (study_ && handle_study_key(code)) return;
    if (code == 'y') {
      copy_fumen();
      return;
    }
    // Every other key dismisses the solver and its solution. Esc leaves the editor only if there
    // was nothing to dismiss.
    const bool had_solver = solver_ || study_ || !solution_.empty();
    clear_solution();
    if (code == keys::kEscape && had_solver) return;
    if (input_.types_pattern(code) || !handle_command_key(code)) input_.handle_key(code);
  }

  void on_mouse(const MouseEvent& mouse) override {
    if (!mouse.dragged) clear_solution();
    input_.handle_mouse(mouse, window_);
  }

  void on_paste(std::string_view text) override {
    const std::string_view line = trimmed(text);
    if (!is_queue_text(line)) {
      paste_into_editor(app_, text);
      return;
    }
    clear_solution();
    input_.paste_queue(line);
  }

  Progress think() override {
    if (study_) return think_about_study();
    if (!solver_) return Progress::Idle;
    const int percent_before = solver_->percent_done();
    solver_->think();
    if (!solver_->done()) {
      message_ = {"Solving, " + std::to_string(solver_->percent_done()) + "%. Any key stops."};
      return solver_->percent_done() == percent_before ? Progress::Busy : Progress::Changed;
    }
    solution_ = solver_->moves();
    solver_.reset();
    if (solution_.empty()) {
      message_ = {"No perfect clear.", Tone::Warn};
    } else {
      message_ = {"Perfect clear in " + count_with_noun(std::ssize(solution_), "piece") + ".",
                  Tone::Good};
    }
    return Progress::Changed;
  }

  Traits traits() const override {
    return {.rules = state().rules,
            .typing = true,
            .wants_mouse = true,
            .notices_at_bottom = true,
            .is_editor = true};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    window_ = canvas.size();
    draw_editor(canvas, theme,
                {.state = state(),
                 .focus = input_.focus(),
                 .cursor = input_.cursor(),
                 .brush = input_.brush(),
                 .solution = solution_,
                 .study = study_ ? std::optional(study_->panel()) : std::nullopt,
                 .message = message_,
                 .legend = legend(/*brief=*/false),
                 .key_hints = key_hints()});
  }

 private:
  const EditorState& state() const { return app_.editor_history.current(); }
  bool has_pattern() const { return !state().position.pattern.empty(); }

  // Returns false for a key that is not a command, and so may be an edit.
  bool handle_command_key(KeyCode code) {
    switch (code) {
      case keys::kEnter: play_position(); break;
      case keys::kEscape: app_.router.back(); break;
      case 'h': start_solver(); break;
      case 'p': play_quiz_or_drill(); break;
      case '?': open_legend_dialog(); break;
      case 'q': app_.router.close_all(); break;
      default: return false;
    }
    return true;
  }

  // ---- Playing, solving and sharing ----

  void play_position() {
    app_.store.notices.try_or_show([&] {
      // This call throws if the pattern is invalid.
      if (has_pattern()) parse_alternatives(state().position.pattern);
      open_sandbox(app_, *state().rules, state().playable_position());
    });
  }

  void play_quiz_or_drill() {
    if (!has_pattern()) {
      open_quiz(app_, state());
      return;
    }
    if (!study_) start_solver();
    drill_when_done_ = study_.has_value();
  }

  // Returns false for a key that dismisses the study.
  bool handle_study_key(KeyCode code) {
    switch (code) {
      case keys::kLeft:
      case keys::kPageUp:
      case '[': study_->turn_page(-1); break;
      case keys::kRight:
      case keys::kPageDown:
      case ']': study_->turn_page(1); break;
      case 'a': study_->switch_list(); break;
      case 'p': play_quiz_or_drill(); break;
      case 'y': copy_fumen(); break;
      case '?': open_legend_dialog(); break;
      case 'h': break;
      default: return false;
    }
    return true;
  }

  Progress think_about_study() {
    if (!study_->done()) return study_->think() ? Progress::Changed : Progress::Busy;
    if (!drill_when_done_) return Progress::Idle;
    drill_when_done_ = false;
    if (study_->has_solutions()) open_solution_drill(app_, study_->study());
    return Progress::Changed;
  }

  void start_solver() {
    constexpr std::size_t kSolverMemoBytes = 16 << 20;
    if (has_pattern()) {
      app_.store.notices.try_or_show([&] { study_.emplace(state(), kSolverMemoBytes); });
      return;
    }
    if (state().position.queue.empty()) {
      input_.focus_on_queue();
      message_ = {"Press Tab and type a queue.", Tone::Warn};
      return;
    }
    const Position position = position_of(*state().rules, state().playable_position());
    solver_.emplace(*state().rules, kSolverMemoBytes);
    solver_->start(position, solver_->heights_for(position));
  }

  void clear_solution() {
    solver_.reset();
    solution_.clear();
    study_.reset();
    drill_when_done_ = false;
    message_ = {};
  }

  void copy_fumen() {
    const Rules& rules = *state().rules;
    const StartPosition position = state().playable_position();
    if (study_ && study_->has_solutions()) {
      app_.copy_fumen("solutions", [&] { return study_->fumen(); });
    } else if (!solution_.empty()) {
      app_.copy_fumen("solution", [&] { return fumen_of(rules, position, pieces_of(solution_)); });
    } else {
      app_.copy_fumen("position", [&] { return fumen_with_pattern(rules, position); });
    }
  }

  // ---- The lists of keys ----

  // The legend has three groups of keys, with blank rows between them. A brief legend has shorter
  // wording, so that it fits in two columns.
  TextRows legend(bool brief) const {
    const bool in_well = input_.focus() == EditorPart::Well;
    const auto row = [brief](const char* keys, const char* meaning) {
      return brief ? key_row(keys, meaning) : key_row(keys, meaning, text_width("space "));
    };
    if (study_ && !study_->has_solutions()) return {row("y", "copy")};
    if (study_) {
      return {row("← →", "solution"),
              row("a", study_->shows_all() ? "minimal" : "show all"),
              {},
              row("p", "drill"),
              row("y", "copy")};
    }
    TextRows rows = {in_well ? row("space", "paint") : row("type", "IOTSZJL"),
                     in_well ? row("f", "fill row") : row("del", "remove"),
                     row("x", "clear all"),
                     {},
                     row("tab", in_well ? "to queue" : "next part"),
                     row("m", "mirror"),
                     row("+ -", "raise all"),
                     row("< >", "slide all"),
                     row("u n", brief ? "undo" : "undo/redo")};
    if (input_.has_pages()) rows.push_back(row("[ ]", "page"));
    append(rows, {{}, row("h", "solve"), row("p", "drill"), row("y", "copy")});
    return rows;
  }

  TextRows key_hints() const {
    constexpr int kMinColumnsForAllHints = 60;
    TextRows hints = {key_row("enter", "play")};
    if (window_.columns >= kMinColumnsForAllHints && !study_)
      append(hints, {key_row("← ↑ ↓ →", "move"), key_row("paste", "a fumen")});
    append(hints, {key_row("?", "keys"), escape_key_row(study_ ? "edit" : "back")});
    return hints;
  }

  void open_legend_dialog() {
    constexpr int kTitleAndBorderRows = 3;
    const auto without_gaps = [](TextRows rows) {
      std::erase(rows, TextRow{});
      return rows;
    };
    TextRows rows = without_gaps(legend(/*brief=*/false));
    if (std::ssize(rows) + kTitleAndBorderRows > window_.rows)
      rows = hints_in_two_columns(without_gaps(legend(/*brief=*/true)));
    open_dialog(app_, {.title = centred_row("EDITOR", Tone::Accent), .text = rows});
  }

  AppContext& app_;
  EditorInput input_{app_.editor_history, app_.store.notices};
  std::optional<Solver> solver_;
  std::vector<Move> solution_;
  std::optional<EditorStudy> study_;
  bool drill_when_done_ = false;
  TextRow message_;
  // This is the size at which the editor was last drawn.
  Size window_;
};

}  // namespace

void open_editor(AppContext& app, const std::optional<EditorState>& state) {
  EditorHistory& history = app.editor_history;
  if (state || history.empty()) history.open(state.value_or(EditorState{app.practice_rules}));
  if (!app.router.back_to_editor()) app.router.open(std::make_unique<EditorScreen>(app));
}

void paste_into_editor(AppContext& app, std::string_view text) {
  app.store.notices.try_or_show([&] { open_editor(app, EditorState::from_text(text)); });
}

void log_editor_position(AppContext& app) {
  if (!app.editor_history.edited()) return;
  const EditorState& state = app.editor_history.current();
  const std::string text = state.rules->width == kFumenWidth
                               ? fumen_with_pattern(*state.rules, state.position)
                               : format_board(*state.rules, state.position.board);
  const std::vector<std::string>& copied = app.clipboard.texts();
  const bool printed_as_copied_text = std::count(copied.begin(), copied.end(), text) > 0;
  if (state.position.is_custom() && !printed_as_copied_text)
    app.store.notices.log_error("the editor's last position was " + text);
}

}  // namespace blocks
