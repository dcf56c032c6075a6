// These tests check the help, the man page, the completions and docs/settings.md against the tables
// of commands, flags and settings.
#include "tests/support/manuals.hpp"

#include <doctest/doctest.h>

#include "cli/options.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

TEST_CASE("the saved manuals are up to date; if not, run `make manuals`") {
  for (const auto& manual : generate_manuals()) {
    // A failure prints only the path, since the files are long.
    const bool up_to_date = file_contents(manual.first) == manual.second;
    CHECK_MESSAGE(up_to_date, manual.first);
  }
}

TEST_CASE("--help fits an 80x23 window, between the command and the next prompt") {
  const std::string help = short_help_text();
  CHECK(std::count(help.begin(), help.end(), '\n') <= 21);
  for (const std::string_view line : split(help, '\n')) CHECK(line.size() < 80);
  CHECK(contains(help, "`blocks help` lists"));
}

TEST_CASE("--help gives the short help, and the help command gives the full one") {
  CHECK(parse_command_line({"--help"}).verb == Verb::ShortHelp);
  CHECK(parse_command_line({"-h"}).verb == Verb::ShortHelp);
  CHECK(parse_command_line({"help"}).verb == Verb::Help);
  CHECK(parse_command_line({"sprint", "--help"}).verb == Verb::Help);
}

TEST_CASE("`blocks help` explains every mode, command and flag; if not, add it to a section") {
  const std::string help = help_text();
  for (const Subcommand& topic : subcommands_and_modes())
    CHECK_MESSAGE(contains(help, "\n  " + std::string(topic.name) + " "), topic.name);
  for (const Flag& flag : flags())
    CHECK_MESSAGE(contains(help, "\n  --" + std::string(flag.name) + " "), flag.name);
}

TEST_CASE("the help topics explain every flag and setting, within 80 columns") {
  std::string help;
  for (const Subcommand& topic : subcommands_and_modes()) help += help_text(topic);
  for (const Flag& flag : flags()) {
    if (!flag.verbs.empty()) CHECK(contains(help, "\n  --" + std::string(flag.name) + " "));
  }
  for (const Setting& setting : setting_table()) {
    // Keys and colours are explained as groups, which list only the part after "key-" or "color-".
    if (setting.kind == Setting::Kind::KeyList || setting.kind == Setting::Kind::PieceColor) {
      CHECK(contains(help, setting.name.substr(setting.name.find('-') + 1)));
    } else {
      CHECK(contains(help, "\n  --" + setting.name + " "));
    }
  }
  help += help_text();
  for (const std::string_view line : split(help, '\n')) CHECK(line.size() < 80);
}

TEST_CASE("the completions offer every side of a match") {
  CHECK(row_named(flags(), "side").choices.back() == std::to_string(kMaxSides));
}

TEST_CASE("every setting is accepted as a flag") {
  for (const Setting& setting : setting_table())
    CHECK(parse_command_line({"--" + setting.name, setting.default_value}).setting_flags.size() ==
          1);
}

}  // namespace
}  // namespace blocks
