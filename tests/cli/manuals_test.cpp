// The help, the man page, the completions and the docs agree with the tables.
#include "tests/support/manuals.hpp"

#include <doctest/doctest.h>

#include "cli/help.hpp"
#include "cli/options.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

TEST_CASE("the saved manuals are up to date; if not, run `make manuals`") {
  for (const auto& manual : manuals())
    CHECK_MESSAGE((file_contents(manual.first) == manual.second), manual.first);
}

TEST_CASE("--help is short, and its topics explain every flag and setting, within 80 columns") {
  std::string help = help_text();
  CHECK(split(help, '\n').size() < 55);
  for (const Flag& flag : flags()) CHECK(contains(help, " --" + std::string(flag.name)));
  for (const Subcommand& topic : first_words()) help += help_text(topic);
  for (const Mode& mode : modes()) CHECK(contains(help, "\n  " + std::string(mode.name) + " "));
  for (const Subcommand& command : subcommands())
    CHECK(contains(help, "\n  " + std::string(command.name) + " "));
  for (const Flag& flag : flags())
    CHECK((flag.verbs.empty() || contains(help, "\n  --" + std::string(flag.name) + " ")));
  for (const Setting& row : setting_table()) {
    const bool keys = row.kind == Setting::Kind::KeyList || row.kind == Setting::Kind::PieceColor;
    CHECK(
        contains(help, keys ? row.name.substr(row.name.find('-') + 1) : "\n  --" + row.name + " "));
    CHECK(parse_command_line({"--" + row.name, row.default_value}).settings.size() == 1);
  }
  for (const std::string_view line : split(help, '\n')) CHECK(line.size() < 80);
}

}  // namespace
}  // namespace blocks
