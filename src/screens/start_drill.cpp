// The ways to start a drill. Each makes a series of puzzles, and opens the drill screen on it.
#include <algorithm>

#include "practice/opener_series.hpp"
#include "practice/quiz_puzzle.hpp"
#include "practice/solution_drill.hpp"
#include "screens/drill.hpp"
#include "screens/screens.hpp"

namespace blocks {
namespace {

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
