// Generates the man page, the table of settings, and the completions for bash, zsh and fish.
#include "tests/support/manuals.hpp"

#include "base/version.hpp"
#include "cli/options.hpp"
#include "practice/series.hpp"
#include "tests/support/scratch.hpp"
#include "view/widgets.hpp"

namespace blocks {
namespace {

constexpr std::string_view kGeneratedNotice =
    "Written by `make manuals` from the tables in src/; edit those.";

std::string concat(const Words& parts) { return joined(parts, ""); }

std::string replaced(std::string_view text, char from, std::string_view to) {
  return joined(split(text, from), to);
}

// Returns the flags, followed by a flag for each setting.
std::vector<Flag> flags_and_settings() {
  std::vector<Flag> table(flags().begin(), flags().end());
  for (const Setting& setting : setting_table())
    table.push_back(
        {setting.name, "VALUE", {}, std::string(setting.help), names_of(setting.choices)});
  return table;
}

// ---- The man page and docs/settings.md ----

// Formats a term in bold, the arguments that it takes, and its meaning as an indented paragraph.
std::string roff_entry(std::string_view term, std::string_view arguments,
                       std::string_view meaning) {
  constexpr int kSourceWidth = 70;
  std::string entry = ".TP\n\\fB" + replaced(term, '-', "\\-") + "\\fR";
  if (!arguments.empty()) entry += " " + std::string(arguments);
  entry += "\n";
  for (const TextRow& line : wrapped_rows(meaning, kSourceWidth)) {
    // Without this escape, roff would read the line as a request.
    if (line.first[0] == '\'' || line.first[0] == '.') entry += "\\&";
    entry += replaced(line.first, '-', "\\-") + "\n";
  }
  return entry;
}

std::string man_sections() {
  std::string text = ".SH MODES\n";
  for (const Mode& mode : modes()) text += roff_entry(mode.name, "", mode.description);
  text += ".SH COMMANDS\n";
  for (const Subcommand& command : subcommands())
    text += roff_entry(command.name, command.operands.usage, command.help);
  text += ".SH OPTIONS\n";
  for (const Flag& flag : flags())
    text += roff_entry(concat({"--", flag.name}), flag.value_name, flag.help);
  text +=
      ".SH SETTINGS\nEach setting is a flag for one run.\nTo keep it, write it in the config file "
      "without the leading dashes.\n"
      "The p1 and p2 keys are for two players at one keyboard.\n";
  for (const Setting& setting : setting_table()) {
    text += roff_entry("--" + setting.name, setting.range(),
                       concat({setting.help, setting.default_value.empty() ? "" : ". Default: ",
                               setting.default_value}));
  }
  return text;
}

// Returns a Markdown row with an action's default keys, in solo play and for each of two players.
std::string key_table_row(const Setting& solo_setting) {
  const std::string action = solo_setting.name.substr(std::string_view("key-").size());
  const Command command = solo_setting.binding.command;
  std::string text =
      concat({"| `", action, "` | ", solo_setting.help, " | `", solo_setting.default_value, "` |"});
  for (const KeySet set : {KeySet::Player1, KeySet::Player2}) {
    if (action_for(command)) text += concat({" `", setting_for({set, command}).default_value, "`"});
    text += " |";
  }
  return text + "\n";
}

std::string settings_tables() {
  std::string settings = "| Setting | Values | Default | Meaning |\n|---|---|---|---|\n";
  std::string keys = "\n| Action | Meaning | `key-` | `p1-` | `p2-` |\n|---|---|---|---|---|\n";
  for (const Setting& setting : setting_table()) {
    if (setting.kind != Setting::Kind::KeyList) {
      settings += concat({"| `", setting.name, "` | ", replaced(setting.range(), '|', ", "), " | ",
                          setting.default_value, " | ", setting.help, " |\n"});
    } else if (setting.binding.set == KeySet::Solo) {
      keys += key_table_row(setting);
    }
  }
  return settings + keys;
}

// Returns the file's text, with `generated` in place of the lines between its begin and end
// markers.
std::string with_generated_part(const std::string& path, const std::string& generated) {
  const std::string text = file_contents(path);
  const std::size_t begin = text.find('\n', text.find("begin: make manuals")) + 1;
  const std::size_t end = text.rfind('\n', text.find("end: make manuals")) + 1;
  return text.substr(0, begin) + generated + text.substr(end);
}

std::string man_page() {
  std::string page = with_generated_part("docs/blocks.6", man_sections());
  // The first quoted text in the page is the version, at the end of the title line.
  const std::size_t start = page.find('"');
  return page.replace(start, page.find('\n') - start, concat({"\"blocks ", kVersion, "\""}));
}

// ---- Shell completions ----

// Lists the commands whose first operand is of this kind.
std::string commands_taking(Operands::Kind kind, std::string_view separator) {
  Words names;
  for (const Subcommand& command : subcommands()) {
    if (command.operands.first_kind == kind) names.push_back(command.name);
  }
  return joined(names, separator);
}

// bash splits `--rules=cl` into three words, and a completion replaces only the last of them.
std::string bash_completion() {
  std::string choice_cases;
  std::string flag_names;
  Words flags_without_value;
  for (const Flag& flag : flags_and_settings()) {
    flag_names += concat({" --", flag.name});
    if (!flag.takes_value()) flags_without_value.push_back(flag.name);
    if (!flag.choices.empty())
      choice_cases +=
          concat({"    --", flag.name, ") words='", joined(flag.choices, " "), "' ;;\n"});
  }
  const std::string first_words = joined(names_of(subcommands_and_modes()), " ");
  return concat({"# shellcheck shell=bash\n# ", kGeneratedNotice, R"(
_blocks() {
  local current=${COMP_WORDS[COMP_CWORD]} flag='' first='' prefix='' words='' word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case $word in
      =) ;;
      -h | --)",
                 joined(flags_without_value, " | --"), R"( | --*=*) flag='' ;;
      --*) flag=$word ;;
      *) if [ -n "$flag" ]; then flag=''; else first=${first:-$word}; fi ;;
    esac
  done
  case $current in
    =) current='' ;;
    --*=*) flag=${current%%=*} prefix=${current%%=*}= current=${current#*=} ;;
  esac
  case ${flag:-$first} in
)",
                 choice_cases, "    ", commands_taking(Operands::Kind::Mode, " | "), ") words='",
                 joined(names_of(modes()), " "), "' ;;\n    drill) words='",
                 joined(drill_names(), " "), "' ;;\n    ",
                 commands_taking(Operands::Kind::Game, " | "), R"() words=last ;;
    '' | help) words=')",
                 first_words, R"(' ;;
  esac
  if [[ $current == -* ]]; then words=')",
                 trimmed(flag_names), R"('; fi
  COMPREPLY=()
  for word in $words; do
    if [[ $word == "$current"* ]]; then COMPREPLY+=("$prefix$word"); fi
  done
}
complete -o default -F _blocks blocks
)"});
}

std::string zsh_completion() {
  const auto escaped = [](std::string_view text) {
    return replaced(replaced(replaced(text, '\'', ""), ':', "\\:"), ']', "\\]");
  };
  std::string text =
      concat({"#compdef blocks\n# ", kGeneratedNotice,
              "\nlocal context state state_descr line\nlocal -A opt_args\nlocal -a first=(\n"});
  for (const Subcommand& command : subcommands_and_modes())
    text += concat({"  '", command.name, ":", escaped(command.help), "'\n"});
  text += ")\n_arguments \\\n";
  for (const Flag& flag : flags_and_settings()) {
    const std::string choices =
        flag.choices.empty() ? " " : concat({"(", joined(flag.choices, " "), ")"});
    text +=
        concat({"  '--", flag.name, flag.takes_value() ? "=[" : "[", escaped(flag.help), "]",
                flag.takes_value() ? concat({":", flag.value_name, ":", choices}) : "", "' \\\n"});
  }
  text += "  '1: :->first' '*: :->rest'\ncase $state:$line[1] in\n";
  text += "  first:* | rest:help) _describe 'mode or command' first ;;\n";
  text += concat({"  rest:", commands_taking(Operands::Kind::Mode, " | rest:"), ") compadd ",
                  joined(names_of(modes()), " "), " ;;\n"});
  text += concat({"  rest:drill) compadd ", joined(drill_names(), " "), " ;;\n"});
  text += "  rest:import | rest:fumen) _files ;;\n";
  text += "  rest:" + commands_taking(Operands::Kind::Game, " | rest:");
  return text + ") compadd last; _files ;;\nesac\n";
}

std::string fish_completion() {
  const auto description = [](std::string_view help) {
    return concat({" -d '", replaced(help, '\'', "\\'"), "'\n"});
  };
  const auto complete_after = [](std::string_view commands, std::string_view options) {
    return concat(
        {"complete -c blocks -n '__fish_seen_subcommand_from ", commands, "' ", options, "\n"});
  };
  std::string text = concat({"# ", kGeneratedNotice, "\ncomplete -c blocks -f\n"});
  // Commands and modes are offered until one is typed, and also after `help`, as its topics.
  Words commands_but_help = names_of(subcommands_and_modes());
  std::erase(commands_but_help, "help");
  text += concat(
      {"set -l first 'not __fish_seen_subcommand_from ", joined(commands_but_help, " "), "'\n"});
  for (const Subcommand& command : subcommands_and_modes())
    text += concat({"complete -c blocks -n $first -a ", command.name, description(command.help)});
  text += complete_after(commands_taking(Operands::Kind::Mode, " "),
                         concat({"-a '", joined(names_of(modes()), " "), "'"}));
  text += complete_after("drill", concat({"-a '", joined(drill_names(), " "), "'"}));
  text += complete_after("import fumen", "-F");
  text += complete_after(commands_taking(Operands::Kind::Game, " "), "-F -a last");
  for (const Flag& flag : flags_and_settings()) {
    const std::string choices =
        flag.choices.empty() ? "" : concat({" -a '", joined(flag.choices, " "), "'"});
    text += concat({"complete -c blocks -l ", flag.name, flag.takes_value() ? " -x" : "", choices,
                    description(flag.help)});
  }
  return text;
}

}  // namespace

std::map<std::string, std::string> generate_manuals() {
  return {{"docs/blocks.6", man_page()},
          {"docs/settings.md", with_generated_part("docs/settings.md", settings_tables())},
          {"docs/completions/blocks.bash", bash_completion()},
          {"docs/completions/blocks.zsh", zsh_completion()},
          {"docs/completions/blocks.fish", fish_completion()}};
}

}  // namespace blocks
