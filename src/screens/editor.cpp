// The board editor: paint a position, and then play, solve or share it.
#include "view/editor.hpp"

#include <algorithm>

#include <utility>
#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/notation.hpp"
#include "practice/drills.hpp"
#include "screens/dialog.hpp"
#include "screens/screens.hpp"
#include "search/solver.hpp"

namespace blocks {
namespace {

// The cell that a key paints.
std::optional<int> paint_for(KeyCode code) {
  const std::size_t index = std::u32string_view(U"iotszjlg").find(code);
  return index < kStone ? std::optional(static_cast<int>(index) + 1) : std::nullopt;
}

class EditorScreen : public Screen {
 public:
  explicit EditorScreen(AppContext& app) : app_(app) {}

  void on_enter(Micros /*now*/) override {
    forget_solution();
    cursor_.x = std::min(cursor_.x, state().rules->width - 1);
    if (!state().rules->hold && focus_ == EditorPart::Hold) focus_ = EditorPart::Well;
  }

  void on_key(const Keystroke& key) override {
    if (is_modifier(key.code) || key.alt) return;
    const KeyCode code = key.text != 0 ? key_code_for(key.text) : key.code;
    if (code == 'y') return copy();
    const bool was_solving = solver_ || !solution_.empty();
    forget_solution();
    if (code == keys::kEscape && was_solving) return;
    if (!command(code) && !turn_page(code)) change([&](EditorState& next) { edit(next, code); });
  }

  void on_mouse(const MouseEvent& mouse) override {
    const EditorHit hit = editor_hit_test(window_, *state().rules, {mouse.x, mouse.y});
    if (!mouse.dragged) {
      forget_solution();
      focus_ = hit.part.value_or(focus_);
      brush_ = hit.brush.value_or(brush_);
      drag_.reset();
    }
    if (hit.part != EditorPart::Well || (mouse.dragged && !drag_)) return;
    cursor_ = hit.cell;
    EditorState next = state();
    int& cell = next.position.board[cursor_.y][cursor_.x];
    if (!drag_) drag_ = Drag{mouse.right_button || cell == brush_ ? kEmpty : brush_};
    cell = drag_->cell;
    if (next == state()) return;
    std::exchange(drag_->begun, true) ? app_.editor_history.replace_current(next)
                                      : app_.editor_history.push(next);
  }

  void on_paste(std::string_view text) override {
    const bool pieces = lowercased(text).find_first_not_of("iotszjl, \r\n") == std::string::npos;
    if (!pieces) return paste_into_editor(app_, text);
    forget_solution();
    change([&](EditorState& next) { next.position.queue = parse_queue(text); });
  }

  Progress think() override {
    if (!solver_) return Progress::Idle;
    const int before = solver_->percent_done();
    solver_->think();
    if (!solver_->done()) {
      message_ = {"Solving, " + std::to_string(solver_->percent_done()) + "%. Any key stops."};
      return solver_->percent_done() == before ? Progress::Busy : Progress::Changed;
    }
    solution_ = solver_->moves();
    solver_.reset();
    message_ =
        solution_.empty()
            ? TextRow{"No perfect clear.", Tone::Warn}
            : TextRow{"Perfect clear in " + count_with_noun(std::ssize(solution_), "piece") + ".",
                      Tone::Good};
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
                 .legend = legend(),
                 .key_hints = few_keys()});
  }

 private:
  const EditorState& state() const { return app_.editor_history.current(); }

  template <typename Change>
  void change(Change apply) {
    EditorState next = state();
    try {
      apply(next);
      app_.editor_history.push(next);
    } catch (const Error& error) {
      app_.store.notices.show_error(error.what());
    }
  }

  bool command(KeyCode code) {
    switch (code) {
      case keys::kEnter: open_sandbox(app_, *state().rules, state().playable_position()); break;
      case keys::kEscape: app_.router.back(); break;
      case keys::kTab:
        focus_ =
            EditorPart{wrapped_index(static_cast<int>(focus_), 1, state().rules->hold ? 3 : 2)};
        break;
      case 'h': solve(); break;
      case 'p': open_quiz(app_, state()); break;
      case 'u':
      case 'n':
        app_.editor_history.step(code == 'u' ? -1 : 1);
        on_enter(0);
        break;
      case '?': show_keys(); break;
      case 'q': app_.router.close_all(); break;
      default: return false;
    }
    return true;
  }

  bool turn_page(KeyCode code) {
    const bool back = code == keys::kPageUp || code == '[';
    if (!back && code != keys::kPageDown && code != ']') return false;
    change([&](EditorState& next) { next.load_page(next.page + (back ? -1 : 1)); });
    return true;
  }

  void edit(EditorState& next, KeyCode code) {
    switch (code) {
      case 'm': return next.mirror();
      case '+':
      case '=': return next.shift({0, -1});
      case '-': return next.shift({0, 1});
      case '<':
      case '>': return next.shift({code == '<' ? -1 : 1, 0});
      case keys::kLeft:
      case keys::kRight: return move({code == keys::kLeft ? -1 : 1, 0});
      case keys::kUp:
      case keys::kDown: return move({0, code == keys::kUp ? -1 : 1});
      default:
        return focus_ == EditorPart::Well ? edit_board(next, code)
                                          : edit_pieces(next.position, code);
    }
  }

  void move(Point by) {
    focus_ = EditorPart::Well;
    cursor_ = {wrapped_index(cursor_.x, by.x, state().rules->width),
               std::clamp(cursor_.y + by.y, 0, kRows - 1)};
  }

  void edit_board(EditorState& next, KeyCode code) {
    int& cell = next.position.board[cursor_.y][cursor_.x];
    if (const std::optional<int> paint = paint_for(code)) cell = brush_ = *paint;
    if (code == keys::kSpace) cell = cell == kEmpty ? brush_ : kEmpty;
    if (code == keys::kBackspace || code == keys::kDelete) cell = kEmpty;
    if (code == 'f') next.fill_row_except(cursor_, kStone);
    if (code == 'x') next.position.board = {};
  }

  void edit_pieces(StartPosition& position, KeyCode code) const {
    const int cell = paint_for(code).value_or(kStone);
    const bool erases = code == keys::kBackspace || code == keys::kDelete;
    if (focus_ == EditorPart::Hold) {
      if (cell != kStone) position.held = static_cast<Shape>(cell - 1);
      if (erases || code == 'x') position.held.reset();
      return;
    }
    if (cell != kStone && position.queue.size() < Dealer::kMaxGiven)
      position.queue.push_back(static_cast<Shape>(cell - 1));
    if (erases && !position.queue.empty()) position.queue.pop_back();
    if (code == 'x') position.queue.clear();
  }

  void solve() {
    constexpr std::size_t kMemory = 16 << 20;
    if (state().position.queue.empty()) {
      focus_ = EditorPart::Queue;
      message_ = {"Type the queue first.", Tone::Warn};
      return;
    }
    const Position position = position_of(*state().rules, state().playable_position());
    solver_.emplace(*state().rules, kMemory);
    solver_->start(position, solver_->heights_for(position));
  }

  void forget_solution() {
    solver_.reset();
    solution_.clear();
    message_ = {};
  }

  void copy() {
    app_.copy_fumen(solution_.empty() ? "position" : "solution", [&] {
      return fumen_of(*state().rules, state().playable_position(), pieces_of(solution_));
    });
  }

  TextRows legend() const {
    TextRows rows = {
        key_row("spc", "flip cell"), key_row("f", "fill row"), key_row("x", "clear all"), {}};
    if (focus_ != EditorPart::Well)
      rows = {
          key_row("i…l", "add piece"), key_row("del", "take back"), key_row("x", "clear all"), {}};
    append(rows, {key_row("tab", focus_ == EditorPart::Well ? "to queue" : "next part"),
                  key_row("m", "mirror"), key_row("+ -", "raise all"), key_row("< >", "slide all"),
                  key_row("u n", "undo, redo")});
    if (state().pages && state().pages->size() > 1) rows.push_back(key_row("[ ]", "page"));
    append(rows, {{},
                  key_row("h", "solve"),
                  key_row("p", "play quiz"),
                  key_row("y", solution_.empty() ? "copy" : "copy moves")});
    return rows;
  }

  TextRows few_keys() const {
    if (window_.columns < 60)
      return {key_row("enter", "play"), key_row("?", "keys"), escape_key_row("back")};
    return {key_row("enter", "play"), key_row("← ↑ ↓ →", "move"), key_row("paste", "a fumen"),
            key_row("?", "keys"), escape_key_row("back")};
  }

  void show_keys() {
    TextRows rows = legend();
    std::erase_if(rows, [](const TextRow& row) { return row.first.empty(); });
    if (std::ssize(rows) + 3 > window_.rows) {  // two to a line
      const std::size_t half = (rows.size() + 1) / 2;
      for (std::size_t i = 0; i < half; ++i) {
        const auto text = [&](std::size_t at) {
          return at < rows.size() ? std::string(trimmed(rows[at].first)) + " " +
                                        rows[at].second.substr(0, rows[at].second.find(','))
                                  : "";
        };
        rows[i] = {padded_to(text(i), 14), Tone::Text, text(i + half)};
      }
      rows.resize(half);
    }
    open_dialog(app_, {.title = centred_row("EDITOR", Tone::Accent),
                       .text = rows,
                       .other_key = [this](const Keystroke&) { app_.router.back(); }});
  }

  // A press of the mouse and its drag, which paint one colour and are undone as one.
  struct Drag {
    int cell;
    bool begun = false;
  };

  AppContext& app_;
  EditorPart focus_ = EditorPart::Well;
  Point cursor_{0, kRows - 1};
  int brush_ = kStone;
  std::optional<Drag> drag_;
  std::optional<Solver> solver_;
  std::vector<Move> solution_;
  TextRow message_;
  Size window_;
};

}  // namespace

void open_editor(AppContext& app, const std::optional<EditorState>& state) {
  EditorHistory& history = app.editor_history;
  if (state || history.empty()) history.open(state.value_or(EditorState{&drill_rules()}));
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
  const bool already_printed = std::count(copied.begin(), copied.end(), text) > 0;
  if (state.position.is_custom() && !already_printed)
    app.store.notices.log_error("the editor's last position was " + text);
}

}  // namespace blocks
