#include "screens/title_options.hpp"

#include <algorithm>

#include "formats/fields.hpp"
#include "screens/menu.hpp"

namespace blocks {
namespace {

template <typename Table>
OptionValues row_names(const Table& table) {
  const Words names = names_of(table);
  return {names.begin(), names.end()};
}

OptionValues number_range(int min, int max) {
  OptionValues values;
  for (int number = min; number <= max; ++number) values.push_back(std::to_string(number));
  return values;
}

}  // namespace

Setup chosen_setup(const Store& store) {
  const Fields& fields = store.last_setup.get().fields;
  Setup setup = make_setup(fields);
  if (setup.mode->versus() && !fields.contains("opponent"))
    setup.players.back() = PlayerSetup::bot(store.scores.get().suggested_opponent());
  return setup;
}

std::vector<GameOption> game_options(const Setup& setup) {
  const Mode& mode = *setup.mode;
  const Rules& rules = *setup.rules;
  std::vector<GameOption> options;
  options.push_back({TitleItem::Mode, "Mode", std::string(mode.name), "mode", row_names(modes())});
  options.push_back(
      {TitleItem::Rules, "Rules", std::string(rules.name), "rules", row_names(all_rule_sets())});
  if (mode.versus()) {
    OptionValues opponents = number_range(1, kMaxBotLevel);
    opponents.insert(opponents.end(), {"match", "human"});
    std::string opponent = setup.opponent_bot_level() ? lowercased(setup.name_of(1)) : "a friend";
    if (setup.has_sparring_bot()) opponent = "match";
    options.push_back({TitleItem::Opponent, "Opponent", opponent, "opponent", opponents});
    options.push_back({TitleItem::Rounds, "First to", std::to_string(setup.rounds), "rounds",
                       number_range(1, kMaxRoundsInMenus)});
  } else if (setup.gravity) {
    options.push_back({TitleItem::Level, "Level", std::to_string(setup.level), "level",
                       number_range(rules.first_level, max_start_level(rules))});
  }
  if (mode_accepts_field(mode, "gravity"))
    options.push_back(
        {TitleItem::Gravity, "Gravity", setup.gravity ? "on" : "off", "gravity", {"", "off"}});
  if (mode.default_line_goal) {
    OptionValues goals;
    for (const int lines : mode.line_goal_choices)
      goals.push_back(lines == 0 ? "" : std::to_string(lines));
    const char* unit = mode.garbage == Garbage::Dig ? "row" : "line";
    const std::string goal = setup.lines == 0 ? "endless" : count_with_noun(setup.lines, unit);
    options.push_back({TitleItem::Goal, "Goal", goal, "lines", goals});
  }
  return options;
}

void step_option(Store& store, const GameOption& option, int direction) {
  const OptionValues& values = option.values;
  const auto current =
      std::find(values.begin(), values.end(), fields_of(chosen_setup(store))[option.field]);
  const std::string& value =
      values[wrapped_index(current - values.begin(), direction, std::ssize(values))];

  Fields fields = store.last_setup.get().fields;
  // Each mode has its own defaults, and the valid levels depend on the rules and on gravity.
  if (option.id == TitleItem::Mode) fields.clear();
  if (option.id == TitleItem::Rules || option.id == TitleItem::Gravity) fields.erase("level");
  fields[option.field] = value;
  if (value.empty()) fields.erase(option.field);
  store.last_setup.change([fields](LastSetup& last) { last.fields = fields; });
}

}  // namespace blocks
