#include "cli/help.hpp"

#include <algorithm>
#include <utility>

#include "practice/series.hpp"
#include "view/widgets.hpp"

namespace blocks {
namespace {

void add_entry(std::string& text, const std::string& term, std::string_view meaning) {
  constexpr int kColumn = 22;
  std::string lead = "  " + term;
  if (text_width(lead) >= kColumn - 1) text += std::exchange(lead, "") + "\n";
  for (const TextRow& row : wrapped_rows(meaning, 79 - kColumn))
    text += padded_to(std::exchange(lead, ""), kColumn) + row.first + "\n";
}

void add_flag(std::string& text, const Flag& flag) {
  add_entry(text, joined({"--", flag.name, " ", flag.value}, ""), flag.help);
}

void add_names(std::string& text, std::string_view heading, const Words& names) {
  text += joined({"\n", heading, "\n"}, "");
  for (const TextRow& row : wrapped_rows("--" + joined(names, " --"), 77))
    text += "  " + row.first + "\n";
}

std::string settings_help() {
  std::string text = "Settings, as flags for one run. The config file takes the same names:\n";
  std::string keys;
  for (const Setting& row : setting_table()) {
    const std::string initial =
        row.default_value.empty() ? "" : " (" + std::string(row.default_value) + ")";
    if (row.kind == Setting::Kind::PieceColor) continue;
    if (row.kind != Setting::Kind::KeyList) {
      add_entry(text, "--" + row.name + " " + row.range(), std::string(row.help) + initial);
    } else if (row.binding.set == KeySet::Solo) {
      keys += " " + row.name.substr(row.name.find('-') + 1);
    }
  }
  add_entry(text, "--color-PIECE COLOR",
            std::string(find_setting("color-t")->help) + ", for one of: i o t s z j l");
  add_entry(text, "--key-ACTION KEYS", "The keys for one of:" + keys);
  add_entry(text, "--p1-ACTION KEYS, --p2-ACTION KEYS",
            "The same for two players, from left to hold");
  return text;
}

bool applies(const Flag& flag, const Subcommand& topic) {
  if (std::find(flag.verbs.begin(), flag.verbs.end(), topic.verb) == flag.verbs.end()) return false;
  const Mode* mode =
      find_row(modes(), topic.verb == Verb::Analyze ? modes().front().name : topic.name);
  return mode == nullptr || mode_accepts_field(*mode, flag.name);
}

}  // namespace

std::string help_text() {
  std::string text =
      "blocks: a falling-block game for the terminal\n\n"
      "Usage: blocks [MODE | COMMAND] [FLAG...]\n"
      "With neither, it shows the title screen: Enter plays, and ? lists the keys.\n\nModes:\n";
  for (const Mode& mode : modes()) add_entry(text, std::string(mode.name), mode.description);
  text += "\nCommands:\n";
  for (const Subcommand& command : subcommands())
    add_entry(text, joined({command.name, command.operands}, " "), command.help);
  Words settings;
  for (const Setting& row : setting_table()) {
    if (row.kind != Setting::Kind::PieceColor && row.kind != Setting::Kind::KeyList)
      settings.emplace_back(row.name);
  }
  settings.insert(settings.end(), {"color-PIECE", "key-ACTION"});
  add_names(text, "Flags; `blocks help sprint` explains those of one mode or command:",
            names_of(flags()));
  add_names(text, "Settings, for this run; `blocks help settings` explains them:", settings);
  return text + "\nExit status: 0 done, 1 failed, 2 wrong usage.\n";
}

std::string help_text(const Subcommand& topic) {
  std::string text = joined({"Usage: blocks ", topic.name, topic.operands.empty() ? "" : " ",
                             topic.operands, " [FLAG...]\n", topic.help, ".\n"},
                            "");
  if (const Mode* mode = find_row(modes(), topic.name))
    text += joined(
        {"It plays by ", mode->default_rules, " rules, unless --rules says otherwise.\n"}, "");
  if (topic.operands.starts_with("GAME"))
    text += "GAME is a replay file, or 'last' for the latest game.\n";
  if (topic.operands == "[MODE]")
    text += "MODE is one of " + joined(names_of(modes()), ", ") + ".\n";
  if (topic.verb == Verb::Drill) {
    for (const TextRow& row :
         wrapped_rows("NAME is one of " + joined(drill_names(), ", ") + ".", 79))
      text += row.first + "\n";
  }
  if (topic.verb == Verb::Export)
    text += "With --board in place of GAME, it writes that position. FILE may be '-'.\n";
  std::string listed;
  for (const Flag& flag : flags()) {
    if (applies(flag, topic)) add_flag(listed, flag);
  }
  if (!listed.empty()) text += "\nFlags:\n" + listed;
  if (topic.verb == Verb::Config) return text + "\n" + settings_help();
  return text + "\nEvery setting is a flag too; `blocks help settings` explains them.\n";
}

}  // namespace blocks
