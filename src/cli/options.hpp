// The command line: its tables of commands and flags, and the parser. It touches no terminal, and
// no file but one that --board names.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/version.hpp"
#include "cli/board.hpp"
#include "formats/fields.hpp"
#include "online/connect.hpp"
#include "profile/settings.hpp"
#include "tbp/player.hpp"

namespace blocks {

enum class Verb {
  Title,
  Play,
  Resume,
  Replay,
  Review,
  Race,
  Verify,
  Export,
  Scores,
  Stats,
  Config,
  Doctor,
  Drill,
  Edit,
  Analyze,
  Solve,
  Fumen,
  Bot,
  Watch,
  Host,
  Join,
  Tbp,
  Help,
  Version
};

struct Subcommand {
  std::string_view name;
  Verb verb;
  std::string_view operands;  // a word in brackets may be left out
  std::string_view help;
};
std::span<const Subcommand> subcommands();
std::vector<Subcommand> first_words();  // those, and the modes

struct Flag {
  std::string_view name;
  std::string_view value;   // empty if it takes none
  std::vector<Verb> verbs;  // that take it; empty for all
  std::string help;
  Words choices{};
};
std::span<const Flag> flags();

struct CommandLine {
  Verb verb = Verb::Title;
  std::vector<std::string> operands;
  std::optional<Subcommand> topic;  // of the help
  Setup setup;
  std::optional<std::uint64_t> seed;
  bool opponent_given = false;
  std::vector<std::pair<const Setting*, std::string>> settings;
  GivenPages pages;  // of a fumen
  bool json = false;
  bool as_fumen = false;
  std::optional<int> piece;  // to export the position at
  int height = 0;            // of a perfect clear; 0 for any
  bool half_turns = true;
  int games = 1;
  int pieces = 0;
  ConnectOptions connection;
  std::optional<TbpBotOptions> tbp_bot;
  std::optional<int> side;  // of a match, to look at it from

  Settings applied_to(Settings in_force) const;
};

// Throws an Error that names what is wrong, and what would be right.
CommandLine parse_command_line(const Words& arguments);

}  // namespace blocks
