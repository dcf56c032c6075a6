// The Router's ways into practice: drills, the sandbox and the editor.
#include <algorithm>

#include "formats/fumen_conversion.hpp"
#include "formats/notation.hpp"
#include "live/live_match.hpp"
#include "practice/deals.hpp"
#include "screens/clipboard.hpp"
#include "screens/screens.hpp"
#include "screens/stack.hpp"
#include "store/store.hpp"

namespace blocks {

void Router::practice() {
  Store& store = parts_.store;
  store.notices.try_or_log([&] { store.practice.load(); });
  open(practice_screen(*this, store.practice.get()));
}

void Router::drill(std::string_view name) {
  StoredFile<PracticeProgress>& practice = parts_.store.practice;
  parts_.store.notices.try_or_log([&] { practice.load(); });
  open_course(make_series(
      name, {.progress = practice.get(),
             .change_progress = [&practice](const auto& edit) { practice.change(edit); },
             .weak_positions = [this] { return weak_positions(); },
             .seed = parts_.fixed_seed.value_or(fresh_seed()),
             .today = today()}));
}

void Router::quiz(const EditorState& state) {
  try {
    open_course(make_quiz_series(quiz_from(state)));
  } catch (const Error& error) {
    warn(error.what());
  }
}

void Router::open_course(PuzzleSeriesPtr course) {
  std::optional<Puzzle> first = course->next();
  if (!first) return say(course->summary());
  const DrillNeeds needs{.router = *this,
                         .settings = parts_.store.settings.get(),
                         .keyboard = parts_.keyboard,
                         .keys = parts_.sendable,
                         .speaker = parts_.speaker};
  open(drill_screen(needs, std::move(course), std::move(*first)));
}

void Router::end_course(const PuzzleSeries::Summary& report) {
  back();
  if (!parts_.stack.empty()) say(report);
}

void Router::say(const PuzzleSeries::Summary& report) {
  if (report.closing.empty()) return;
  TextRows text = {{}};
  append(text, wrapped(report.closing, 26, Tone::Text));
  append(text, {{}, key_row("enter", "go on")});
  ask({.title = centred(report.title, Tone::Accent),
       .text = text,
       .other_key = [this](const Keystroke&) { back(); }});
}

// Each is listed once for every few times that it was a fault, in the latest games of each kind.
std::vector<DropPosition> Router::weak_positions() const {
  constexpr int kMaxEach = 10;
  Store& store = parts_.store;
  std::vector<DropPosition> spots;
  store.notices.try_or_log([&] {
    for (const CategoryStats& career : stats_by_category(store.history.load(store.scores.get()))) {
      for (const auto& [spot, times] : career.faults)
        spots.insert(spots.end(), std::clamp(times / 3, 1, kMaxEach), spot);
    }
  });
  return spots;
}

void Router::sandbox(const Rules& rules, const StartPosition& position, Place place) {
  Setup setup =
      make_setup({{"mode", "zen"}, {"rules", std::string(rules.name)}, {"gravity", "off"}});
  setup.start = position;
  open_game(std::make_shared<LiveMatch>(with_new_seed(setup, parts_.fixed_seed)), Opening::Playing,
            place);
}

void Router::edit(const std::optional<EditorState>& state) {
  if (state || history_.empty()) history_.open(state.value_or(EditorState{&drill_rules()}));
  if (!parts_.stack.back_to_editor()) open(editor_screen(*this, history_));
}

void Router::mention_draft() const {
  if (!history_.edited()) return;
  const EditorState& state = history_.get();
  const bool fits = state.rules->width == kFumenWidth;
  const std::string text = fits ? fumen_of(*state.rules, state.position)
                                : format_board(*state.rules, state.position.board);
  const std::vector<std::string>& copied = parts_.clipboard.all();
  if (state.position.given() && std::find(copied.begin(), copied.end(), text) == copied.end())
    parts_.store.notices.log_error("the editor's last position was " + text);
}

void Router::paste(std::string_view text) {
  try {
    edit(EditorState::from_text(text));
  } catch (const Error& error) {
    warn(error.what());
  }
}

void Router::copy(const std::string& what, const std::function<std::string()>& fumen) const {
  try {
    parts_.clipboard.put(fumen());
    parts_.store.notices.show_info("Copied the " + what, "; its fumen is also printed on exit");
  } catch (const Error& error) {
    warn(error.what());
  }
}

}  // namespace blocks
