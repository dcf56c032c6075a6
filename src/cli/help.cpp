// Builds the text of --help and `blocks help TOPIC` from the tables of commands, flags and
// settings.
#include "cli/usage.hpp"
#include "formats/fields.hpp"
#include "practice/series.hpp"
#include "profile/settings.hpp"
#include "view/widgets.hpp"

namespace blocks {
namespace {

constexpr int kHelpWidth = 79;

// Wraps the text, and indents every line.
std::string help_paragraph(std::string_view text, int indent) {
  std::string paragraph;
  for (const TextRow& row : wrapped_rows(text, kHelpWidth - indent))
    paragraph += std::string(indent, ' ') + row.first + "\n";
  return paragraph;
}

// Formats a term with its meaning beside it. A term that is too long gets a line to itself.
std::string help_entry(std::string_view term, std::string_view meaning) {
  constexpr int kMeaningColumn = 22;
  const std::string left = "  " + std::string(term);
  const std::string right = help_paragraph(meaning, kMeaningColumn);
  if (text_width(left) >= kMeaningColumn - 1) return left + "\n" + right;
  return padded_to(left, kMeaningColumn) + right.substr(kMeaningColumn);
}

std::string flag_list(const Words& names) { return help_paragraph("--" + joined(names, " --"), 2); }

// The colours and the key bindings are many and alike, so the help explains each group only once.
bool is_listed_by_name(const Setting& setting) {
  return setting.kind != Setting::Kind::PieceColor && setting.kind != Setting::Kind::KeyList;
}

std::string settings_help() {
  std::string text = "Settings, as flags for one run. The config file takes the same names:\n";
  text += help_entry("--preset NAME", row_named(flags(), "preset").help);
  std::string actions;
  for (const Setting& setting : setting_table()) {
    if (is_listed_by_name(setting)) {
      std::string meaning(setting.help);
      if (!setting.default_value.empty())
        meaning += " (" + std::string(setting.default_value) + ")";
      text += help_entry("--" + setting.name + " " + setting.range(), meaning);
    } else if (setting.kind == Setting::Kind::KeyList && setting.binding.set == KeySet::Solo) {
      // The setting's name is key-ACTION.
      actions += " " + setting.name.substr(setting.name.find('-') + 1);
    }
  }
  text += help_entry("--color-PIECE COLOR",
                     std::string(find_setting("color-t")->help) + ", for one of: i o t s z j l");
  text += help_entry("--key-ACTION KEYS", "The keys for one of:" + actions);
  return text + help_entry("--p1-ACTION KEYS, --p2-ACTION KEYS",
                           "The same for two players, from left to hold");
}

std::string operands_help(const Subcommand& topic) {
  std::string text;
  if (topic.operands.first_kind == Operands::Kind::Game)
    text += "GAME is a replay file, or 'last' for the latest game.\n";
  if (topic.operands.first_kind == Operands::Kind::Mode)
    text += "MODE is one of " + joined(names_of(modes()), ", ") + ".\n";
  if (topic.verb == Verb::Drill)
    text += help_paragraph("NAME is one of " + joined(drill_names(), ", ") + ".", 0);
  if (topic.verb == Verb::Export)
    text += "With --board in place of GAME, it writes that position. FILE may be '-'.\n";
  return text;
}

std::string flags_help(const Subcommand& topic) {
  // `analyze` always uses the default mode, which is the first.
  const Mode* mode = topic.verb == Verb::Analyze ? &modes().front() : find_row(modes(), topic.name);
  std::string entries;
  for (const Flag& flag : flags()) {
    if (flag.applies_to(topic.verb) && (mode == nullptr || mode_accepts_field(*mode, flag.name)))
      entries += help_entry("--" + joined({flag.name, flag.value_name}, " "), flag.help);
  }
  return entries.empty() ? "" : "\nFlags:\n" + entries;
}

}  // namespace

std::string help_text() {
  std::string text =
      "blocks: a falling-block game for the terminal\n\n"
      "Usage: blocks [MODE | COMMAND] [FLAG...]\n"
      "With neither, it shows the title screen: Enter plays, and ? lists the keys.\n\nModes:\n";
  for (const Mode& mode : modes()) text += help_entry(mode.name, mode.description);
  text += "\nCommands:\n";
  for (const Subcommand& command : subcommands())
    text += help_entry(joined({command.name, command.operands.usage}, " "), command.help);
  text += "\nFlags; `blocks help sprint` explains those of one mode or command:\n";
  text += flag_list(names_of(flags()));

  Words setting_names;
  for (const Setting& setting : setting_table()) {
    if (is_listed_by_name(setting)) setting_names.emplace_back(setting.name);
  }
  setting_names.insert(setting_names.end(), {"color-PIECE", "key-ACTION"});
  text += "\nSettings, for this run; `blocks help settings` explains them:\n";
  return text + flag_list(setting_names) + "\nExit status: 0 done, 1 failed, 2 wrong usage.\n";
}

std::string help_text(const Subcommand& topic) {
  std::string text = "Usage: blocks " + std::string(topic.name);
  if (topic.operands.max_count > 0) text += " " + std::string(topic.operands.usage);
  text += " [FLAG...]\n" + std::string(topic.help) + ".\n";
  if (const Mode* mode = find_row(modes(), topic.name))
    text += "It plays by " + std::string(mode->default_rules) +
            " rules, unless --rules says otherwise.\n";
  text += operands_help(topic) + flags_help(topic);
  if (topic.verb == Verb::Config) return text + "\n" + settings_help();
  return text + "\nEvery setting is a flag too; `blocks help settings` explains them.\n";
}

}  // namespace blocks
