// Builds the text of --help, `blocks help` and `blocks help TOPIC` from the tables of commands,
// flags and settings.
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

std::string flag_entry(const Flag& flag) {
  return help_entry("--" + joined({flag.name, flag.value_name}, " "), flag.help);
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
                           "The same for two players at one keyboard. ACTION is any of the above "
                           "from 'left' to 'hold'");
}

std::string operands_help(const Subcommand& topic) {
  std::string text;
  if (topic.operands.first_kind == Operands::Kind::Game)
    text += "GAME is a replay file, or 'last' for the latest game.\n";
  if (row_named(flags(), "round").applies_to(topic.verb))
    text += "It may also be a TETR.IO or Jstris replay, or a Jstris replay code.\n";
  if (topic.operands.first_kind == Operands::Kind::Mode)
    text += "MODE is one of " + joined(names_of(modes()), ", ") + ".\n";
  if (topic.verb == Verb::Import)
    text += help_paragraph(
        "Each game is added once, and counts in your stats but not in your scores. A Jstris replay "
        "code works as a FILE. With only --side NAME, it changes which player you are.",
        0);
  if (topic.verb == Verb::Drill)
    text += help_paragraph("NAME is one of " + joined(drill_names(), ", ") +
                               ", or the name of a setup that you have kept. With a setup's fumen "
                               "as --board, you practise building it, and k keeps it. With a "
                               "position and its queue, you solve it as a quiz.",
                           0);
  if (topic.verb == Verb::Export)
    text +=
        "With --board in place of GAME, it exports that position.\nFILE may be '-' for standard "
        "output.\n";
  return text;
}

std::string flags_help(const Subcommand& topic) {
  // `analyze` always uses the default mode, which is the first.
  const Mode* mode = topic.verb == Verb::Analyze ? &modes().front() : find_row(modes(), topic.name);
  std::string entries;
  for (const Flag& flag : flags()) {
    if (flag.applies_to(topic.verb) && (mode == nullptr || mode_accepts_field(*mode, flag.name)))
      entries += flag_entry(flag);
  }
  return entries.empty() ? "" : "\nFlags:\n" + entries;
}

// A HelpSection is a heading of `blocks help`, with the names of the commands and flags below it.
struct HelpSection {
  std::string_view heading;
  Words commands;
  Words flags;
};

std::vector<HelpSection> help_sections() {
  Words play_commands = names_of(modes());
  play_commands.emplace_back("resume");
  Words general_flags = {"json"};
  for (const Flag& flag : flags()) {
    if (flag.verbs.empty()) general_flags.push_back(flag.name);
  }
  return {
      {"Play", play_commands, {"rules", "level", "lines", "seed", "gravity", "opponent", "rounds"}},
      {"Play online",
       {"host", "join"},
       {"players", "code", "watch", "handicap", "port", "listen", "via"}},
      {"Your games",
       {"scores", "stats", "import", "replay", "review", "race", "export", "verify"},
       {"side", "round", "format", "piece", "adopt-handling"}},
      {"Practice and analysis",
       {"drill", "edit", "solve", "cover", "analyze", "fumen"},
       {"board", "page", "queue", "hold", "combo", "back-to-back", "height", "no-180", "no-hold",
        "failing", "saves", "all", "minimal", "fumen", "mirror"}},
      {"Bots",
       {"watch", "bot", "tbp"},
       {"player", "games", "pieces", "opponent-command", "opponent-pace", "opponent-think"}},
      {"Other", {"config", "doctor", "help"}, general_flags},
  };
}

std::string section_help(const HelpSection& section) {
  const std::vector<Subcommand> commands = subcommands_and_modes();
  std::string text = "\n" + std::string(section.heading) + ":\n";
  for (const std::string_view name : section.commands) {
    const Subcommand& command = row_named(commands, name);
    text += help_entry(joined({command.name, command.operands.usage}, " "), command.help);
  }
  for (const std::string_view name : section.flags) text += flag_entry(row_named(flags(), name));
  return text;
}

}  // namespace

std::string short_help_text() {
  return "Usage: blocks [MODE | COMMAND] [FLAG...]\n"
         "A falling-block game. Run it and press Enter to play; ? lists the keys.\n\n" +
         help_entry("sprint", row_named(modes(), "sprint").description) +
         help_entry("versus", "Play a bot; --opponent sets its level, from 1 to 10") +
         help_entry("MODE", joined(names_of(modes()), ", ")) +
         help_entry("resume", row_named(subcommands(), "resume").help) +
         help_entry("host", row_named(subcommands(), "host").help) +
         help_entry("drill lesson", "Learn to play in two minutes") +
         help_entry("drill", "Practise openers, T-spins, perfect clears and finesse") +
         help_entry("FILE", "Review a replay from TETR.IO, Jstris or blocks") +
         help_entry("stats", row_named(subcommands(), "stats").help) + "\n" +
         help_entry("--preset NAME", "Use the default keys and handling of tetrio or jstris") +
         help_entry("--das MS", "How long a move key is held before it repeats") +
         help_entry("--arr MS", "The time between repeats; 0 is instant") +
         help_entry("--rules NAME", joined(names_of(all_rule_sets()), ", ")) +
         "\n`blocks help` lists every command and flag.\n"
         "`blocks help sprint` explains one mode or command.\n"
         "`blocks help settings` explains keys, handling, themes and sound.\n";
}

std::string help_text() {
  std::string text =
      "Usage: blocks [MODE | COMMAND] [FLAG...]\n"
      "With no mode or command, blocks opens its title screen.\n"
      "With only a replay, such as match.ttrm, it imports the game and reviews it.\n";
  for (const HelpSection& section : help_sections()) text += section_help(section);

  Words setting_names;
  for (const Setting& setting : setting_table()) {
    if (is_listed_by_name(setting)) setting_names.emplace_back(setting.name);
  }
  setting_names.insert(setting_names.end(), {"color-PIECE", "key-ACTION"});
  text += "\nSettings, as flags for one run. `blocks help settings` explains them:\n";
  return text + flag_list(setting_names) +
         "\nExit status: 0 on success, 1 on failure, 2 for a mistake in the command line.\n";
}

std::string help_text(const Subcommand& topic) {
  std::string text = "Usage: blocks " + std::string(topic.name);
  if (topic.operands.max_count > 0) text += " " + std::string(topic.operands.usage);
  text += " [FLAG...]\n" + std::string(topic.help) + ".\n";
  if (const Mode* mode = find_row(modes(), topic.name))
    text +=
        "It uses the " + std::string(mode->default_rules) + " rules, unless you give --rules.\n";
  text += operands_help(topic) + flags_help(topic);
  if (topic.verb == Verb::Config) return text + "\n" + settings_help();
  return text + "\nEvery setting is a flag too; `blocks help settings` explains them.\n";
}

}  // namespace blocks
