#include "store/settings.hpp"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "term.hpp"

namespace blocks {
namespace {

using Kind = Setting::Kind;

struct KeyDefaults {
  std::string_view name;
  std::array<std::string_view, 3> initial;  // by KeySet
  std::string_view help;
};

// In the order of Command. The digits are the keypad's arrows under Num Lock.
// clang-format off
constexpr std::array<KeyDefaults, kCommands> kKeyDefaults = {{
    {"left",       {"left a 4",  "a",     "left"},       "move left"},
    {"right",      {"right d 6", "d",     "right"},      "move right"},
    {"left-wall",  {"comma",     "z",     "comma"},      "to the left wall"},
    {"right-wall", {".",         "x",     "."},          "to the right wall"},
    {"cw",         {"up w x 8",  "w",     "up"},         "turn clockwise"},
    {"ccw",        {"z",         "e",     "/"},          "turn back"},
    {"180",        {"v",         "v",     "apostrophe"}, "turn 180"},
    {"soft-drop",  {"down s 2",  "s",     "down"},       "soft drop"},
    {"floor",      {"f",         "f",     "semicolon"},  "to the floor"},
    {"hard-drop",  {"space",     "space", "enter"},      "hard drop"},
    {"hold",       {"c",         "c",     "l"},          "hold"},
    {"pause",      {"p escape"},                         "pause"},
    {"restart",    {"r"},                                "restart"},
    {"sound",      {"m"},                                "sound on or off"},
    {"hint",       {"h"},                                "hint"},
    {"undo",       {"u"},                                "undo, in zen"},
    {"help",       {"?"},                                "help"},
    {"quit",       {"q"},                                "save and quit"},
}};
// clang-format on

Setting number(const char* name, int Settings::*field, std::string_view initial, int most,
               std::string_view unit, std::string_view help) {
  return {Kind::Number, name, initial, help, field, most, unit};
}

Setting choice(const char* name, int Settings::*field, std::string_view initial,
               std::string_view choices, std::string_view help) {
  return {Kind::Choice, name, initial, help, field, 0, "", split(choices, '|')};
}

std::vector<Setting> make_table() {
  std::vector<Setting> table = {
      number("das", &Settings::das, "167", 1000, "ms", "Wait before a held key starts to repeat"),
      number("arr", &Settings::arr, "33", 1000, "ms", "Time between repeats; 0 is instant"),
      number("soft-drop", &Settings::soft_drop, "20", 100, "x",
             "Soft drop, times gravity; 0 is instant"),
      choice("keyboard", &Settings::keyboard, "auto", "auto|presses",
             "Use key releases if offered, or only presses"),
      choice("theme", &Settings::theme, "auto", "auto|standard|brackets|basic|colorblind",
             "How blocks look; auto follows the rules"),
      choice("colors", &Settings::colors, "auto", "auto|truecolor|256|16|none",
             "How many colours the terminal has"),
      choice("glyphs", &Settings::glyphs, "auto", "auto|unicode|ascii",
             "Which characters the terminal can show"),
      choice("background", &Settings::background, "auto", "auto|dark|light",
             "The terminal's background"),
      choice("ghost", &Settings::ghost, "auto", "off|on|auto",
             "Show the landing place; auto follows the rules"),
      choice("effects", &Settings::effects, "on", "off|on", "Flashes and shakes"),
      choice("sound", &Settings::sound, "off", "off|on", "Sound effects"),
      choice("trainer", &Settings::trainer, "off", "off|on",
             "In zen, take back each finesse fault"),
      {Kind::Name, "name", "", "Your name in the scores; empty is your login"},
  };
  constexpr std::array<std::string_view, 3> kPrefixes = {"key-", "p1-", "p2-"};
  for (int set = 0; set < 3; ++set) {
    for (int command = 0; command < (set == 0 ? kCommands : kActions); ++command) {
      const KeyDefaults& row = kKeyDefaults[command];
      table.push_back({Kind::KeyList, std::string(kPrefixes[set]) + std::string(row.name),
                       row.initial[set], row.help});
      table.back().binding = {static_cast<KeySet>(set), static_cast<Command>(command)};
    }
  }
  return table;
}

int parse_number(const Setting& row, std::string_view text) {
  const std::string lower = lowered(text);
  std::string_view digits = lower;
  if (digits.ends_with(row.unit)) digits.remove_suffix(row.unit.size());
  digits = trimmed(digits);
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  return parse_int(digits, 0, row.most);
}

// Other words for a choice, where the row has that choice.
int parse_option(const Setting& row, std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSynonyms = {{
      {"on", " yes true 1 enabled "},
      {"off", " no false 0 disabled "},
      {"none", " off no false 0 mono "},
      {"unicode", " utf-8 utf8 "},
      {"colorblind", " colourblind colour-blind color-blind "},
  }};
  for (const auto& [word, others] : kSynonyms) {
    const bool offered =
        std::find(row.choices.begin(), row.choices.end(), word) != row.choices.end();
    if (offered && others.find(" " + lowered(text) + " ") != std::string_view::npos) text = word;
  }
  return parse_choice(text, row.choices);
}

// Keys are parted by spaces, commas or both. A comma on its own is the key.
std::vector<KeyCode> parse_keys(std::string_view text) {
  std::vector<KeyCode> codes;
  if (lowered(text) == "none") return codes;
  const bool lone_comma = text == ",";
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    for (const std::string_view name : lone_comma ? Words{word} : split(word, ',')) {
      if (name.empty()) continue;
      const KeyCode code = parse_key(name);
      if (std::find(codes.begin(), codes.end(), code) == codes.end()) codes.push_back(code);
      if (codes.size() > Bindings::kMostKeys) {
        throw Error("more than " + std::to_string(Bindings::kMostKeys) + " keys");
      }
    }
  }
  return codes;
}

}  // namespace

Settings::Settings() {
  for (const Setting& row : setting_table()) row.set(*this, row.initial);
}

std::string Setting::get(const Settings& settings) const {
  if (kind == Kind::Number) return std::to_string(settings.*field);
  if (kind == Kind::Choice) return std::string(choices[settings.*field]);
  if (kind == Kind::Name) return settings.name;
  std::string names;
  for (const KeyCode code : settings.bindings[binding])
    names += (names.empty() ? "" : " ") + key_name(code);
  return names.empty() ? "none" : names;
}

void Setting::set(Settings& settings, std::string_view text) const {
  text = trimmed(text);
  switch (kind) {
    case Kind::Number: settings.*field = parse_number(*this, text); break;
    case Kind::Choice: settings.*field = parse_option(*this, text); break;
    case Kind::Name: settings.name = checked_name(text); break;
    case Kind::KeyList: settings.bindings[binding] = parse_keys(text); break;
  }
}

std::string Setting::range() const {
  if (kind == Kind::Number) return "0-" + std::to_string(most) + " " + std::string(unit);
  return kind == Kind::Choice ? joined(choices, "|") : kind == Kind::Name ? "TEXT" : "KEYS";
}

std::span<const Setting> setting_table() {
  static const std::vector<Setting> table = make_table();
  return table;
}

const Setting* find_setting(std::string_view name) {
  std::string wanted = lowered(name);
  std::replace_if(
      wanted.begin(), wanted.end(), [](char c) { return c == '_' || c == ' '; }, '-');
  if (wanted == "colours") wanted = "colors";
  for (const Setting& row : setting_table()) {
    if (row.name == wanted) return &row;
  }
  return nullptr;
}

const Setting& setting_for(Binding binding) {
  const auto table = setting_table();
  const auto found = std::find_if(table.begin(), table.end(), [&](const Setting& row) {
    return row.kind == Kind::KeyList && row.binding == binding;
  });
  assert(found != table.end());
  return *found;
}

std::string player_name(const Settings& settings) {
  if (!settings.name.empty()) return settings.name;
  std::string login = environment("USER");
  if (login.empty()) login = environment("LOGNAME");
  if (const passwd* user = login.empty() ? getpwuid(getuid()) : nullptr) login = user->pw_name;
  return login.empty() ? "player" : clipped(printable(login.substr(0, kLongestName)), kWidestName);
}

}  // namespace blocks
