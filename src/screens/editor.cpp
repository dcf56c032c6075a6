// The board editor, where the player paints a position and then plays, solves or shares it.
#include "view/editor.hpp"

#include <algorithm>

#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "practice/drills.hpp"
#include "screens/dialog.hpp"
#include "screens/screens.hpp"
#include "search/solver.hpp"

namespace blocks {
namespace {

// The letters are in the order of the Shape enum.
std::optional<Shape> shape_for_key(KeyCode code) {
  const std::size_t index = std::u32string_view(U"iotszjl").find(code);
  if (index == std::u32string_view::npos) return std::nullopt;
  return static_cast<Shape>(index);
}

bool is_erase_key(KeyCode code) { return code == keys::kBackspace || code == keys::kDelete; }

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
    clear_solution();
    fit_cursor_to_rules();
  }

  void on_key(const Keystroke& key) override {
    if (is_modifier(key.code) || key.alt) return;
    const KeyCode code = key.text != 0 ? key_code_for(key.text) : key.code;
    if (code == 'y') {
      copy_fumen();
      return;
    }
    // Every other key dismisses the solver and its solution. Esc leaves the editor only if there
    // was nothing to dismiss.
    const bool had_solver = solver_ || !solution_.empty();
    clear_solution();
    if (code == keys::kEscape && had_solver) return;
    if (!handle_command_key(code)) edit([&](EditorState& next) { handle_edit_key(next, code); });
  }

  void on_mouse(const MouseEvent& mouse) override {
    const EditorHit hit = editor_hit_test(window_, *state().rules, {mouse.x, mouse.y});
    if (!mouse.dragged) {
      clear_solution();
      focus_ = hit.part.value_or(focus_);
      brush_ = hit.brush.value_or(brush_);
      drag_.reset();
    }
    // A drag paints only if it began in the well.
    if (hit.part != EditorPart::Well || (mouse.dragged && !drag_)) return;
    cursor_ = hit.cell;
    EditorState next = state();
    int& cell = next.position.board[cursor_.y][cursor_.x];
    const bool erases = mouse.right_button || cell == brush_;
    if (!drag_) drag_ = Drag{.cell = erases ? kEmpty : brush_};
    cell = drag_->cell;
    if (next == state()) return;
    if (drag_->has_undo_step) {
      app_.editor_history.replace_current(next);
    } else {
      app_.editor_history.push(next);
      drag_->has_undo_step = true;
    }
  }

  void on_paste(std::string_view text) override {
    const std::string_view line = trimmed(text);
    const bool is_letters =
        lowercased(line).find_first_not_of("iotszjl, \r\n") == std::string::npos;
    if (line.empty() || !(is_letters || line.starts_with("#Q="))) {
      paste_into_editor(app_, text);
      return;
    }
    clear_solution();
    edit([&](EditorState& next) {
      read_queue(line, next.position);
      if (!next.position.pattern.empty()) throw Error("paste one queue, on one line");
      if (!next.rules->hold) next.position.held.reset();
    });
  }

  Progress think() override {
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
                 .focus = focus_,
                 .cursor = cursor_,
                 .brush = brush_,
                 .solution = solution_,
                 .message = message_,
                 .legend = legend(/*brief=*/false),
                 .key_hints = key_hints()});
  }

 private:
  // One drag of the mouse paints a single cell value, and is undone as a single step.
  struct Drag {
    int cell;
    bool has_undo_step = false;
  };

  const EditorState& state() const { return app_.editor_history.current(); }

  // Applies `change` to a copy of the state, and saves the result as an undo step.
  void edit(const std::function<void(EditorState&)>& change) {
    app_.store.notices.try_or_show([&] {
      EditorState next = state();
      change(next);
      app_.editor_history.push(next);
    });
  }

  // Another position may have other rules, with a narrower well or without a hold.
  void fit_cursor_to_rules() {
    cursor_.x = std::min(cursor_.x, state().rules->width - 1);
    if (!state().rules->hold && focus_ == EditorPart::Hold) focus_ = EditorPart::Well;
  }

  // ---- Keys ----

  // Handles the keys that add no undo step. Returns false for any other key.
  bool handle_command_key(KeyCode code) {
    switch (code) {
      case keys::kEnter: open_sandbox(app_, *state().rules, state().playable_position()); break;
      case keys::kEscape: app_.router.back(); break;
      case keys::kTab: focus_ = next_part(); break;
      case 'h': start_solver(); break;
      case 'p': open_quiz(app_, state()); break;
      case 'u':
      case 'n':
        app_.editor_history.step(code == 'u' ? -1 : 1);
        fit_cursor_to_rules();
        break;
      case '?': open_legend_dialog(); break;
      case 'q': app_.router.close_all(); break;
      default: return false;
    }
    return true;
  }

  EditorPart next_part() const {
    if (focus_ == EditorPart::Well) return EditorPart::Queue;
    return focus_ == EditorPart::Queue && state().rules->hold ? EditorPart::Hold : EditorPart::Well;
  }

  void handle_edit_key(EditorState& next, KeyCode code) {
    switch (code) {
      case keys::kPageUp:
      case '[': next.load_page(next.page - 1); break;
      case keys::kPageDown:
      case ']': next.load_page(next.page + 1); break;
      case 'm': next.mirror(); break;
      case '+':
      case '=': next.shift({0, -1}); break;
      case '-': next.shift({0, 1}); break;
      case '<': next.shift({-1, 0}); break;
      case '>': next.shift({1, 0}); break;
      case keys::kLeft:
      case keys::kRight:
      case keys::kUp:
      case keys::kDown: move_cursor(code); break;
      default:
        if (focus_ == EditorPart::Well) edit_board(next, code);
        if (focus_ == EditorPart::Queue) edit_queue(next.position.queue, code);
        if (focus_ == EditorPart::Hold) edit_hold(next.position.held, code);
    }
  }

  void move_cursor(KeyCode arrow) {
    focus_ = EditorPart::Well;
    cursor_.x = wrapped_index(cursor_.x, horizontal_direction(arrow), state().rules->width);
    cursor_.y = std::clamp(cursor_.y + vertical_direction(arrow), 0, kRows - 1);
  }

  void edit_board(EditorState& next, KeyCode code) {
    int& cell = next.position.board[cursor_.y][cursor_.x];
    // A piece's letter, or G for grey, picks up that brush and paints with it.
    if (const std::optional<Shape> shape = shape_for_key(code); shape || code == 'g') {
      brush_ = shape ? cell_of(*shape) : kStone;
      cell = brush_;
    }
    if (code == keys::kSpace) cell = cell == kEmpty ? brush_ : kEmpty;
    if (is_erase_key(code)) cell = kEmpty;
    if (code == 'f') next.fill_row_except(cursor_, kStone);
    if (code == 'x') next.position.board = {};
  }

  static void edit_queue(std::vector<Shape>& queue, KeyCode code) {
    const std::optional<Shape> shape = shape_for_key(code);
    if (shape && queue.size() < Dealer::kMaxGiven) queue.push_back(*shape);
    if (is_erase_key(code) && !queue.empty()) queue.pop_back();
    if (code == 'x') queue.clear();
  }

  static void edit_hold(std::optional<Shape>& held, KeyCode code) {
    if (const std::optional<Shape> shape = shape_for_key(code)) held = shape;
    if (is_erase_key(code) || code == 'x') held.reset();
  }

  // ---- Solving and sharing ----

  void start_solver() {
    constexpr std::size_t kSolverMemoBytes = 16 << 20;
    if (state().position.queue.empty()) {
      focus_ = EditorPart::Queue;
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
    message_ = {};
  }

  void copy_fumen() {
    app_.copy_fumen(solution_.empty() ? "position" : "solution", [&] {
      return fumen_of(*state().rules, state().playable_position(), pieces_of(solution_));
    });
  }

  // ---- The lists of keys ----

  // The legend has three groups of keys, with blank rows between them. A brief legend has shorter
  // wording, so that it fits in two columns.
  TextRows legend(bool brief) const {
    const bool in_well = focus_ == EditorPart::Well;
    const auto row = [brief](const char* keys, const char* meaning) {
      return brief ? key_row(keys, meaning) : key_row(keys, meaning, text_width("space "));
    };
    TextRows rows = {in_well ? row("space", "paint") : row("type", "IOTSZJL"),
                     in_well ? row("f", "fill row") : row("del", "remove"),
                     row("x", "clear all"),
                     {},
                     row("tab", in_well ? "to queue" : "next part"),
                     row("m", "mirror"),
                     row("+ -", "raise all"),
                     row("< >", "slide all"),
                     row("u n", brief ? "undo" : "undo/redo")};
    if (state().pages && state().pages->size() > 1) rows.push_back(row("[ ]", "page"));
    append(rows, {{}, row("h", "solve"), row("p", "play quiz"), row("y", "copy")});
    return rows;
  }

  TextRows key_hints() const {
    constexpr int kMinColumnsForAllHints = 60;
    TextRows hints = {key_row("enter", "play")};
    if (window_.columns >= kMinColumnsForAllHints)
      append(hints, {key_row("← ↑ ↓ →", "move"), key_row("paste", "a fumen")});
    append(hints, {key_row("?", "keys"), escape_key_row("back")});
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
    open_dialog(app_, {.title = centred_row("EDITOR", Tone::Accent),
                       .text = rows,
                       .on_other_key = [this](const Keystroke&) { app_.router.back(); }});
  }

  AppContext& app_;
  EditorPart focus_ = EditorPart::Well;
  Point cursor_{0, kRows - 1};
  int brush_ = kStone;
  std::optional<Drag> drag_;
  std::optional<Solver> solver_;
  std::vector<Move> solution_;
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
                               ? fumen_of(*state.rules, state.position)
                               : format_board(*state.rules, state.position.board);
  const std::vector<std::string>& copied = app.clipboard.texts();
  const bool printed_as_copied_text = std::count(copied.begin(), copied.end(), text) > 0;
  if (state.position.is_custom() && !printed_as_copied_text)
    app.store.notices.log_error("the editor's last position was " + text);
}

}  // namespace blocks
