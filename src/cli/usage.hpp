// The tables of commands and flags. The parser, the help, the man page and the shell completions
// are all driven by these tables.
#pragma once

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace blocks {

// A Verb is what the command line asks for. It is Play if the line names a mode, Open if it names
// only a replay, and Title if it names nothing.
enum class Verb {
  Title,
  Play,
  Resume,
  Replay,
  Review,
  Race,
  Verify,
  Export,
  Import,
  Open,
  Scores,
  Stats,
  Config,
  Doctor,
  Drill,
  Edit,
  Analyze,
  Solve,
  Cover,
  Fumen,
  Bot,
  Watch,
  Host,
  Join,
  Tbp,
  Help,
  ShortHelp,
  Version
};

// Operands are the arguments after a command that are not flags.
struct Operands {
  enum class Kind { Game, Mode, Other };

  // The help and the error messages show this text, such as "GAME FILE".
  std::string_view usage{};
  std::size_t min_count = 0;
  std::size_t max_count = 0;
  Kind first_kind = Kind::Other;
};

struct Subcommand {
  std::string_view name;
  Verb verb;
  Operands operands;
  std::string_view help;
};

struct Flag {
  std::string_view name;
  // The help shows this in place of the flag's value, such as "N". It is empty for a bare flag.
  std::string_view value_name;
  // --help, --version and --preset list no verbs, since they are handled before the command is
  // read.
  std::vector<Verb> verbs;
  std::string help;
  // The shell completions offer these values.
  Words choices{};

  bool takes_value() const { return !value_name.empty(); }
  bool applies_to(Verb verb) const { return std::count(verbs.begin(), verbs.end(), verb) > 0; }
};

// `blocks bot` stops a game that has no end of its own after this many pieces.
constexpr int kDefaultPiecesIfEndless = 1000;

std::span<const Subcommand> subcommands();
// Returns every word that can start a command line. A mode is a Subcommand with Verb::Play.
std::vector<Subcommand> subcommands_and_modes();
// Every setting is a flag too, but the settings are in setting_table() and not here.
std::span<const Flag> flags();

// Returns the text of --help, which fits an 80x23 window and has only what most players need.
std::string short_help_text();
// Returns the text of `blocks help`, which has every mode, command and flag.
std::string help_text();
// Returns the help for one command or mode, with only the flags that apply to it.
std::string help_text(const Subcommand& topic);

}  // namespace blocks
