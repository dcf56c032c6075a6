#include "cli/usage.hpp"

#include "online/connect.hpp"
#include "profile/presets.hpp"

namespace blocks {
namespace {

constexpr Operands kNoOperands;
constexpr Operands kGameOperand{"GAME", 1, 1, Operands::Kind::Game};
constexpr Operands kGameAndFileOperands{"GAME FILE", 2, 2, Operands::Kind::Game};
constexpr Operands kOptionalModeOperand{"[MODE]", 0, 1, Operands::Kind::Mode};

constexpr std::array<Subcommand, 21> kSubcommands = {{
    {"resume", Verb::Resume, kNoOperands, "Continue the latest unfinished game"},
    {"replay", Verb::Replay, kGameOperand, "Watch a game: a replay file, or 'last'"},
    {"review", Verb::Review, kGameOperand, "Print what cost a game the most"},
    {"race", Verb::Race, kGameOperand, "Play beside a game, or your best sprint, dig or ultra"},
    {"verify", Verb::Verify, kGameOperand, "Re-run a game and check its result"},
    {"export", Verb::Export, kGameAndFileOperands,
     "Write a game as an asciicast v2 recording, or as a fumen"},
    {"scores", Verb::Scores, kNoOperands, "Print the top tens"},
    {"stats", Verb::Stats, kNoOperands, "Print your progress over all your games"},
    {"config", Verb::Config, kNoOperands, "Print the settings in force, as a config file"},
    {"doctor", Verb::Doctor, kNoOperands, "Show what this terminal supports, and its key events"},
    {"drill", Verb::Drill, {"[NAME]", 0, 1}, "Practise, or do one drill; with --board, a quiz"},
    {"edit", Verb::Edit, kNoOperands, "Paint a position, and then play, solve or share it"},
    {"analyze", Verb::Analyze, kNoOperands, "Show the best placements for --board and --queue"},
    {"solve", Verb::Solve, kNoOperands, "Find a perfect clear for --board and --queue"},
    {"fumen", Verb::Fumen, {"TEXT", 1, 1}, "Print the pages of a fumen, its URL or a file"},
    {"bot", Verb::Bot, kOptionalModeOperand, "Let the bot play without a terminal, at full speed"},
    {"watch", Verb::Watch, kOptionalModeOperand, "Watch the bot play"},
    {"host", Verb::Host, kNoOperands, "Wait for a friend to join from another machine"},
    {"join", Verb::Join, {"HOST[:PORT]", 1, 1}, "Play or watch the match that a friend hosts"},
    {"tbp", Verb::Tbp, kNoOperands, "Be a Tetris Bot Protocol bot, for another program"},
    {"help", Verb::Help, {"[TOPIC]", 0, 1}, "Explain a mode, a command, or the settings"},
}};

std::vector<Flag> make_flags() {
  using Verbs = std::vector<Verb>;
  const Verbs local_game = {Verb::Play, Verb::Analyze, Verb::Bot, Verb::Watch};
  const Verbs any_game = {Verb::Play, Verb::Analyze, Verb::Bot, Verb::Watch, Verb::Host};
  const Verbs game_or_drill = {Verb::Play,  Verb::Analyze, Verb::Bot,
                               Verb::Watch, Verb::Host,    Verb::Drill};
  const Verbs takes_position = {Verb::Play,  Verb::Analyze, Verb::Bot,   Verb::Watch, Verb::Host,
                                Verb::Drill, Verb::Edit,    Verb::Solve, Verb::Export};
  const Verbs takes_tbp_bot = {Verb::Play, Verb::Bot, Verb::Watch, Verb::Resume};
  const Verbs takes_bot_level = {Verb::Bot, Verb::Watch, Verb::Tbp, Verb::Host, Verb::Join};
  const Verbs can_host = {Verb::Host, Verb::Title};
  const Verbs online = {Verb::Host, Verb::Join};
  const Verbs prints_json = {Verb::Review, Verb::Verify, Verb::Scores, Verb::Stats, Verb::Analyze,
                             Verb::Solve,  Verb::Fumen,  Verb::Bot,    Verb::Host,  Verb::Join};
  const Words rule_names = names_of(rule_sets());
  const Words preset_names = names_of(presets());
  const std::string default_port = std::to_string(kDefaultPort);
  return {
      {"rules", "NAME", takes_position, "The rule set: " + joined(rule_names, ", "), rule_names},
      {"seed", "N", game_or_drill, "The same seed deals the same pieces"},
      {"level", "N", any_game, "The level to start at, up to " + std::to_string(kMaxStartLevel)},
      {"gravity",
       "on|off",
       {Verb::Play},
       "In zen: off lets a piece wait until it is dropped",
       {"on", "off"}},
      {"lines", "N", local_game, "The goal in marathon, sprint or dig"},
      {"board", "ROWS", takes_position,
       "A stack to start from: rows from the top, joined by '/', with '.' for empty and '#' or a "
       "piece's letter for filled. Or a fumen, its URL or a file. Ten wide implies guideline "
       "rules"},
      {"page", "N", takes_position, "The page of a fumen to start from (1)"},
      {"queue", "PIECES", takes_position,
       "The first pieces, as letters from IOTSZJL, or as a pattern such as T,*p4 or [SZO]p2. Or a "
       "file of patterns, one on each line"},
      {"hold", "PIECE", takes_position, "The piece that starts in hold"},
      {"combo", "N", local_game, "Start after so many clears in a row"},
      {"back-to-back", "on|off", local_game, "Start after a quad or a spin", {"on", "off"}},
      {"opponent", "WHO", local_game, "In versus: a bot's level from 1 to 10, or 'human'",
       split("1 2 3 4 5 6 7 8 9 10 human", ' ')},
      {"opponent-command", "COMMAND", takes_tbp_bot,
       "In versus: play a Tetris Bot Protocol bot, which this command starts"},
      {"opponent-pace", "MS", takes_tbp_bot,
       "The time that it takes for a piece (500 against you, 200 against a bot)"},
      {"opponent-think", "MS", takes_tbp_bot, "The real time that it may think for each (100)"},
      {"rounds", "N", any_game, "In versus: the rounds that win a match (2)"},
      {"player", "N", takes_bot_level,
       "With bot, watch and tbp: the first bot's level. With host and join: a bot to play for you"},
      {"port", "N", can_host, "With host: the port to wait on (" + default_port + ", or else any)"},
      {"listen", "ADDRESS", can_host, "With host: wait only on this address, such as 127.0.0.1"},
      {"code", "CODE", online, "With host and join: the code that lets a friend in"},
      {"handicap", "N", online,
       "With host and join: start each round with N rows of garbage, up to " +
           std::to_string(kMaxHandicap)},
      {"watch", "", {Verb::Join}, "With join: only watch"},
      {"via",
       "COMMAND",
       {Verb::Join},
       "With join: speak through a command, such as 'ssh -W localhost:" + default_port +
           " friend@host'"},
      {"side",
       "1|2",
       {Verb::Review, Verb::Replay, Verb::Export},
       "With review, replay and export: whose side of a match to take",
       {"1", "2"}},
      {"games", "N", {Verb::Bot}, "With bot: how many games, on successive seeds (1)"},
      {"pieces",
       "N",
       {Verb::Bot},
       "With bot: stop each game after so many pieces (" + std::to_string(kDefaultPiecesIfEndless) +
           " if it has no end of its own)"},
      {"height", "N", {Verb::Solve}, "With solve: the rows to clear, up to 6; else the fewest"},
      {"no-180", "", {Verb::Solve}, "With solve: do without the half turn"},
      {"format", "NAME", {Verb::Export}, "With export: asciicast or fumen", {"asciicast", "fumen"}},
      {"piece", "N", {Verb::Export}, "With export: only the position as that piece came in"},
      {"json", "", prints_json,
       "Print JSON. With host and join, a bot then plays one match without a terminal"},
      {"preset",
       "NAME",
       {},
       "A game's default keys and handling: " + joined(preset_names, ", "),
       preset_names},
      {"help", "", {}, "Print this help"},
      {"version", "", {}, "Print the version"},
  };
}

}  // namespace

std::span<const Subcommand> subcommands() { return kSubcommands; }

std::vector<Subcommand> subcommands_and_modes() {
  std::vector<Subcommand> table(kSubcommands.begin(), kSubcommands.end());
  for (const Mode& mode : modes())
    table.push_back({mode.name, Verb::Play, kNoOperands, mode.description});
  return table;
}

std::span<const Flag> flags() {
  static const std::vector<Flag> table = make_flags();
  return table;
}

}  // namespace blocks
