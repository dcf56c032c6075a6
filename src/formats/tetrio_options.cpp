#include "formats/tetrio_options.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "game/setup.hpp"

namespace blocks::tetrio {
namespace {

// A FixedOption is one that the simulation knows at a single setting. `spellings` lists the ways in
// which files write that setting, between bars.
struct FixedOption {
  std::string_view name;
  std::string_view spellings;
};
constexpr std::string_view kOff = "false|0|none|";

constexpr auto kRequiredOptions = std::to_array<FixedOption>({
    {"version", "15|18|19"},
    {"boardwidth", "10"},
    {"boardheight", "20"},
    {"bagtype", "7-bag|7bag"},
    {"kickset", "SRS+"},
    {"garbageentry", "instant"},
    {"roundmode", "down"},
    {"survivalmode", kOff},
    {"map", kOff},
    {"are", kOff},
    {"lineclear_are", kOff},
    {"can_undo", kOff},
});

constexpr auto kIgnoredOptions = std::to_array<FixedOption>({
    {"allclears", "true"},        {"allow_harddrop", "true"},
    {"boardbuffer", "20"},        {"combotable", "multiplier"},
    {"display_hold", "true"},     {"garbageabsolutecap", kOff},
    {"garbageattackcap", kOff},   {"garbageblocking", "combo blocking"},
    {"garbagecapincrease", kOff}, {"garbageholesize", "1"},
    {"garbagephase", kOff},       {"garbagequeue", kOff},
    {"garbagetargetbonus", kOff}, {"infinite_hold", kOff},
    {"infinite_movement", kOff},  {"infinitemovement", kOff},
    {"messiness_center", kOff},   {"messiness_nosame", kOff},
    {"messiness_timeout", kOff},  {"passthrough", "zero|false"},
    {"room_handling", kOff},      {"stock", kOff},
    {"usebombs", kOff},
});

constexpr auto kIgnoredLevelOptions = std::to_array<FixedOption>({
    {"gspeed", "0.007"},
    {"levelgspeed", "0.007"},
    {"levelstatic", kOff},
    {"masterlevels", kOff},
    {"startinglevel", "1"},
});

std::string rule_name(const json::Value& option) {
  return "the TETR.IO rule " + in_quotes(option.name + ": " + printable(option.content));
}

// Returns the name of the first option that has another setting, or "" if none has.
std::string changed_rule(const json::Value& options, std::span<const FixedOption> table) {
  for (const FixedOption& fixed : table) {
    const json::Value& option = options[fixed.name];
    if (option.is_null()) continue;
    const Words spellings = split(fixed.spellings, '|');
    if (std::find(spellings.begin(), spellings.end(), option.content) == spellings.end())
      return rule_name(option);
  }
  return "";
}

// Each overload leaves the default in place if the option is absent.
void read_option(const json::Value& option, bool& value) {
  if (!option.is_null()) value = option.boolean();
}

void read_option(const json::Value& option, double& value, double max) {
  if (!option.is_null()) value = option.real(0, max);
}

void read_option(const json::Value& option, int& value, int max) {
  if (!option.is_null()) value = static_cast<int>(option.real(0, max));
}

constexpr int kMaxOptionFrames = 1'000'000'000;
constexpr int kMaxOptionCount = 1000;

Handling read_handling(const json::Value& source) {
  Handling handling;
  read_option(source["das"], handling.das, kMaxOptionCount);
  read_option(source["arr"], handling.arr, kMaxOptionCount);
  read_option(source["dcd"], handling.dcd, kMaxOptionCount);
  read_option(source["sdf"], handling.sdf, Handling::kInstantSoftDrop);
  read_option(source["safelock"], handling.safe_lock);
  read_option(source["cancel"], handling.cancel_das);
  read_option(source["may20g"], handling.soft_drop_is_20g);
  // The other setting, "tap", acts only during a spawn delay, and there is none.
  handling.initial_rotation = source["irs"].content == "hold";
  handling.initial_hold = source["ihs"].content == "hold";
  return handling;
}

void read_spins(const json::Value& option, Options& options) {
  struct SpinRule {
    std::string_view name;
    Spin t;
    Spin others;
  };
  constexpr std::array<SpinRule, 6> kSpinRules = {{{"T-spins", Spin::None, Spin::None},
                                                   {"T-spins+", Spin::Mini, Spin::None},
                                                   {"all-mini", Spin::None, Spin::Mini},
                                                   {"all-mini+", Spin::Mini, Spin::Mini},
                                                   {"all", Spin::None, Spin::Full},
                                                   {"all+", Spin::Mini, Spin::Full}}};
  if (option.is_null()) return;
  const SpinRule* rule = find_row(kSpinRules, option.content);
  if (rule == nullptr) throw UnsupportedRule(rule_name(option));
  options.immobile_t_spin = rule->t;
  options.immobile_other_spin = rule->others;
}

void read_goal(const json::Value& source, Options& options) {
  const json::Value& nested = source["objective"];
  const json::Value& type = nested.is_null() ? source["objective_type"] : nested["type"];
  const json::Value& count = nested.is_null() ? source["objective_count"] : nested["count"];
  options.timed = type.content == "timed";
  if (type.content == "lines") read_option(count, options.line_goal, kMaxLines);
}

void read_movement(const json::Value& source, Options& options) {
  read_option(source["no_szo"], options.no_szo);
  read_option(source["allow180"], options.allow_180);
  read_option(source["g"], options.gravity.value, kMaxOptionFrames);
  read_option(source["gmargin"], options.gravity.margin, kMaxOptionFrames);
  read_option(source["gincrease"], options.gravity.increase, kMaxOptionCount);
  read_option(source["gravitymay20g"], options.gravity_is_20g);
  read_option(source["locktime"], options.lock_delay, kMaxOptionFrames);
  read_option(source["lockresets"], options.lock_resets, kMaxOptionFrames);
  read_option(source["clutch"], options.clutch);
  options.lock_out = source["nolockout"].content != "true";
  read_option(source["levels"], options.levels);
  read_option(source["levelspeed"], options.level_length, kMaxOptionCount);
  read_option(source["gbase"], options.level_gravity_base, kMaxOptionCount);
  read_option(source["levelgbase"], options.level_gravity_base, kMaxOptionCount);
}

void read_garbage(const json::Value& source, Options& options) {
  read_option(source["hasgarbage"], options.has_garbage);
  read_option(source["garbagemultiplier"], options.multiplier.value, kMaxOptionCount);
  read_option(source["garbagemargin"], options.multiplier.margin, kMaxOptionFrames);
  read_option(source["garbageincrease"], options.multiplier.increase, kMaxOptionCount);
  read_option(source["b2bchaining"], options.b2b_chaining);
  read_option(source["b2bcharging"], options.b2b_charging);
  read_option(source["b2bcharge_at"], options.surge_after, kMaxOptionCount);
  read_option(source["b2bcharge_base"], options.surge_base, kMaxOptionCount);
  read_option(source["allclear_garbage"], options.perfect_clear_attack, kMaxOptionCount);
  read_option(source["allclear_b2b"], options.perfect_clear_b2b, kMaxOptionCount);
  read_option(source["allclear_b2b_sends"], options.perfect_clear_earns_b2b_bonus);
  read_option(source["allclear_b2b_dupes"], options.perfect_clear_b2b_adds);
  read_option(source["garbagespecialbonus"], options.garbage_bonus);
  read_option(source["openerphase"], options.opener_pieces, kMaxOptionFrames);
  read_option(source["garbagespeed"], options.garbage_delay, kMaxOptionFrames);
  read_option(source["garbagecap"], options.garbage_cap, kMaxOptionFrames);
  read_option(source["messiness_change"], options.messiness_between, 1);
  read_option(source["messiness_inner"], options.messiness_within, 1);
}

}  // namespace

Options read_options(const json::Value& source, std::string_view date) {
  if (source["zenith"].content == "true") throw UnsupportedRule("TETR.IO's Quick Play");
  if (const std::string rule = changed_rule(source, kRequiredOptions); !rule.empty())
    throw UnsupportedRule(rule);
  if (source["version"].is_null() || source["seed"].is_null())
    throw Error("the game has no version or no seed");

  constexpr double kMaxSeed = 1e15;
  Options options;
  options.version = source["version"].integer(0, kMaxInt);
  options.seed = static_cast<std::int64_t>(source["seed"].real(-kMaxSeed, kMaxSeed));
  options.handling = read_handling(source["handling"]);
  read_spins(source["spinbonuses"], options);
  read_goal(source, options);
  read_movement(source, options);
  read_garbage(source, options);

  const auto is_before = [&](std::string_view change) { return !date.empty() && date < change; };
  options.cancelling_moves_hole = options.version == 19 && !is_before("2025-05-06T19:00");
  if (is_before("2025-02-16") && options.opener_pieces > 0) --options.opener_pieces;

  options.ignored_rule = changed_rule(source, kIgnoredOptions);
  if (options.levels && options.ignored_rule.empty())
    options.ignored_rule = changed_rule(source, kIgnoredLevelOptions);
  return options;
}

}  // namespace blocks::tetrio
