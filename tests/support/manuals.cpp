#include "tests/support/manuals.hpp"

#include <algorithm>

#include "cli/options.hpp"
#include "practice/series.hpp"
#include "tests/support/scratch.hpp"
#include "view/widgets.hpp"

namespace blocks {
namespace {

constexpr std::string_view kOrigin =
    "Written by `make manuals` from the tables in src/; edit those.";

std::string cat(const Words& parts) { return joined(parts, ""); }

std::string replaced(std::string_view text, char from, std::string_view to) {
  return joined(split(text, from), to);
}

// Every flag, the settings among them.
std::vector<Flag> all_flags() {
  std::vector<Flag> all(flags().begin(), flags().end());
  for (const Setting& row : setting_table())
    all.push_back({row.name, "VALUE", {}, std::string(row.help), names_of(row.choices)});
  return all;
}

std::string roff_entry(std::string_view bold, std::string_view rest, std::string_view text) {
  std::string entry =
      cat({".TP\n\\fB", replaced(bold, '-', "\\-"), "\\fR", rest.empty() ? "" : " ", rest, "\n"});
  for (const TextRow& row : wrapped_rows(text, 70))
    entry += cat({row.first[0] == '\'' || row.first[0] == '.' ? "\\&" : "",
                  replaced(row.first, '-', "\\-"), "\n"});
  return entry;
}

std::string man_sections() {
  std::string text = ".SH MODES\n";
  for (const Mode& mode : modes()) text += roff_entry(mode.name, "", mode.description);
  text += ".SH COMMANDS\n";
  for (const Subcommand& command : subcommands())
    text += roff_entry(command.name, command.operands, command.help);
  text += ".SH OPTIONS\n";
  for (const Flag& flag : flags())
    text += roff_entry(cat({"--", flag.name}), flag.value, flag.help);
  text +=
      ".SH SETTINGS\nEach is a flag for one run, and without its dashes a line of the config "
      "file.\n"
      "The p1 and p2 keys are for two players at one keyboard.\n";
  for (const Setting& row : setting_table()) {
    text += roff_entry(
        "--" + row.name, row.range(),
        cat({row.help, row.default_value.empty() ? "" : ". Default: ", row.default_value}));
  }
  return text;
}

std::string settings_rows() {
  std::string text = "| Setting | Values | Default | Meaning |\n|---|---|---|---|\n";
  std::string keys = "\n| Action | Meaning | `key-` | `p1-` | `p2-` |\n|---|---|---|---|---|\n";
  for (const Setting& row : setting_table()) {
    if (row.kind != Setting::Kind::KeyList) {
      text += cat({"| `", row.name, "` | ", replaced(row.range(), '|', ", "), " | ",
                   row.default_value, " | ", row.help, " |\n"});
    } else if (row.binding.set == KeySet::Solo) {
      keys += cat({"| `", row.name.substr(4), "` | ", row.help, " | `", row.default_value, "` |"});
      for (const KeySet set : {KeySet::Player1, KeySet::Player2}) {
        keys += action_for(row.binding.command)
                    ? cat({" `", setting_for({set, row.binding.command}).default_value, "` |"})
                    : " |";
      }
      keys += "\n";
    }
  }
  return text + keys;
}

// A file as it is, with new text between its two marks.
std::string filled_in(const std::string& path, const std::string& text) {
  const std::string old = file_contents(path);
  const std::size_t from = old.find('\n', old.find("begin: make manuals")) + 1;
  return old.substr(0, from) + text +
         old.substr(old.rfind('\n', old.find("end: make manuals")) + 1);
}

std::string man_page() {
  std::string page = filled_in("docs/blocks.6", man_sections());
  const std::size_t title = page.find('"');
  return page.replace(title, page.find('\n') - title, cat({"\"blocks ", kVersion, "\""}));
}

// bash parts `--rules=cl` into three words, and puts back only the last.
std::string bash() {
  std::string cases;
  std::string names;
  Words bare;
  const std::vector<Flag> all = all_flags();
  for (const Flag& flag : all) {
    names += cat({" --", flag.name});
    if (flag.value.empty()) bare.push_back(flag.name);
    if (!flag.choices.empty())
      cases += cat({"    --", flag.name, ") words='", joined(flag.choices, " "), "' ;;\n"});
  }
  const std::string firsts = joined(names_of(first_words()), " ");
  return cat({"# shellcheck shell=bash\n# ", kOrigin, R"(
_blocks() {
  local current=${COMP_WORDS[COMP_CWORD]} flag='' first='' prefix='' words='' word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case $word in
      =) ;;
      -h | --)",
              joined(bare, " | --"), R"( | --*=*) flag='' ;;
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
              cases, "    bot | watch) words='", joined(names_of(modes()), " "),
              "' ;;\n    drill) words='", joined(drill_names(), " "), R"(' ;;
    replay | review | race | verify | export) words=last ;;
    '' | help) words=')",
              firsts, R"(' ;;
  esac
  if [[ $current == -* ]]; then words=')",
              trimmed(names), R"('; fi
  COMPREPLY=()
  for word in $words; do
    if [[ $word == "$current"* ]]; then COMPREPLY+=("$prefix$word"); fi
  done
}
complete -o default -F _blocks blocks
)"});
}

std::string zsh() {
  const auto plain = [](std::string_view text) {
    return replaced(replaced(replaced(text, '\'', ""), ':', "\\:"), ']', "\\]");
  };
  std::string text =
      cat({"#compdef blocks\n# ", kOrigin,
           "\nlocal context state state_descr line\nlocal -A opt_args\nlocal -a first=(\n"});
  for (const Subcommand& word : first_words())
    text += cat({"  '", word.name, ":", plain(word.help), "'\n"});
  text += ")\n_arguments \\\n";
  for (const Flag& flag : all_flags()) {
    const std::string choices =
        flag.choices.empty() ? " " : cat({"(", joined(flag.choices, " "), ")"});
    text += cat({"  '--", flag.name, flag.value.empty() ? "[" : "=[", plain(flag.help), "]",
                 flag.value.empty() ? "" : cat({":", flag.value, ":", choices}), "' \\\n"});
  }
  text += "  '1: :->first' '*: :->rest'\ncase $state:$line[1] in\n";
  text += "  first:* | rest:help) _describe 'mode or command' first ;;\n";
  text += cat({"  rest:bot | rest:watch) compadd ", joined(names_of(modes()), " "), " ;;\n"});
  text += cat({"  rest:drill) compadd ", joined(drill_names(), " "), " ;;\n"});
  text += "  rest:replay | rest:review | rest:race | rest:verify | rest:export | rest:fumen)";
  return text + " compadd last; _files ;;\nesac\n";
}

std::string fish() {
  const auto about = [](std::string_view help) {
    return cat({" -d '", replaced(help, '\'', "\\'"), "'\n"});
  };
  const auto after = [](std::string_view commands, std::string_view offer) {
    return cat(
        {"complete -c blocks -n '__fish_seen_subcommand_from ", commands, "' ", offer, "\n"});
  };
  std::string text = cat({"# ", kOrigin, "\ncomplete -c blocks -f\n"});
  Words chosen = names_of(first_words());
  std::erase(chosen, "help");
  text += cat({"set -l first 'not __fish_seen_subcommand_from ", joined(chosen, " "), "'\n"});
  for (const Subcommand& word : first_words())
    text += cat({"complete -c blocks -n $first -a ", word.name, about(word.help)});
  text += after("bot watch", cat({"-a '", joined(names_of(modes()), " "), "'"}));
  text += after("drill", cat({"-a '", joined(drill_names(), " "), "'"}));
  text += after("replay review race verify export fumen", "-F -a last");
  for (const Flag& flag : all_flags()) {
    const std::string choices =
        flag.choices.empty() ? "" : cat({" -a '", joined(flag.choices, " "), "'"});
    text += cat({"complete -c blocks -l ", flag.name, flag.value.empty() ? "" : " -x", choices,
                 about(flag.help)});
  }
  return text;
}

}  // namespace

std::map<std::string, std::string> manuals() {
  return {{"docs/blocks.6", man_page()},
          {"docs/settings.md", filled_in("docs/settings.md", settings_rows())},
          {"docs/completions/blocks.bash", bash()},
          {"docs/completions/blocks.zsh", zsh()},
          {"docs/completions/blocks.fish", fish()}};
}

}  // namespace blocks
