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
  store.notices.attempt([&] { store.practice.load(); });
  open(practice_screen(*this, store.practice.get()));
}

void Router::drill(std::string_view name) {
  PracticeKeeper& practice = parts_.store.practice;
  parts_.store.notices.attempt([&] { practice.load(); });
  if (name == "lesson") return open_course(lesson_course());
  if (name == "daily") return open_course(daily_course(practice, today()));
  if (name == "mistakes") return open_course(mistakes_course(practice, today()));
  const Drill& drill = *find_drill(name);
  open_course(drill_course(drill, practice, parts_.fixed_seed.value_or(fresh_seed()),
                           drill.deal == deal_finesse ? weak_spots() : std::vector<Spot>()));
}

void Router::quiz(const Draft& draft) {
  try {
    open_course(quiz_course(quiz_from(draft)));
  } catch (const Error& error) {
    warn(error.what());
  }
}

void Router::open_course(CoursePtr course) {
  std::optional<Puzzle> first = course->next();
  if (!first) return say(course->report());
  const DrillNeeds needs{.router = *this,
                         .settings = parts_.store.settings.get(),
                         .keyboard = parts_.keyboard,
                         .keys = parts_.sendable,
                         .speaker = parts_.speaker};
  open(drill_screen(needs, std::move(course), std::move(*first)));
}

void Router::end_course(const Course::Report& report) {
  back();
  if (!parts_.stack.empty()) say(report);
}

void Router::say(const Course::Report& report) {
  if (report.closing.empty()) return;
  TextRows text = {{}};
  append(text, wrapped(report.closing, 26, Tone::Text));
  append(text, {{}, key_row("enter", "go on")});
  ask({.title = centred(report.title, Tone::Accent),
       .text = text,
       .other_key = [this](const Keystroke&) { back(); }});
}

// Each is listed once for every few times that it was a fault, in the latest games of each kind.
std::vector<Spot> Router::weak_spots() const {
  constexpr int kMostEach = 10;
  Store& store = parts_.store;
  std::vector<Spot> spots;
  store.notices.attempt([&] {
    for (const Career& career : careers_of(store.history.load(store.scores.get()))) {
      for (const auto& [spot, times] : career.faults)
        spots.insert(spots.end(), std::clamp(times / 3, 1, kMostEach), spot);
    }
  });
  return spots;
}

void Router::sandbox(const Rules& rules, const StartPosition& position, Place place) {
  Setup setup =
      make_setup({{"mode", "zen"}, {"rules", std::string(rules.name)}, {"gravity", "off"}});
  setup.start = position;
  open_game(std::make_shared<LiveMatch>(dealt_anew(setup, parts_.fixed_seed)), Opening::Playing,
            place);
}

void Router::edit(const std::optional<Draft>& draft) {
  if (draft || drafts_.empty()) drafts_.open(draft.value_or(Draft{&drill_rules()}));
  if (!parts_.stack.back_to_editor()) open(editor_screen(*this, drafts_));
}

void Router::mention_draft() const {
  if (!drafts_.edited()) return;
  const Draft& draft = drafts_.get();
  const bool fits = draft.rules->width == kFumenWidth;
  const std::string text = fits ? fumen_of(*draft.rules, draft.position)
                                : format_board(*draft.rules, draft.position.board);
  const std::vector<std::string>& copied = parts_.clipboard.all();
  if (draft.position.given() && std::find(copied.begin(), copied.end(), text) == copied.end())
    parts_.store.notices.post("the editor's last position was " + text);
}

void Router::paste(std::string_view text) {
  try {
    edit(Draft::from_text(text));
  } catch (const Error& error) {
    warn(error.what());
  }
}

void Router::copy(const std::string& what, const std::function<std::string()>& fumen) const {
  try {
    parts_.clipboard.put(fumen());
    parts_.store.notices.tell("Copied the " + what + "; its fumen is also printed on exit");
  } catch (const Error& error) {
    warn(error.what());
  }
}

}  // namespace blocks
