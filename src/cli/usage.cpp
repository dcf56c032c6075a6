#include "cli/usage.hpp"

#include "online/connect.hpp"
#include "profile/presets.hpp"

namespace blocks {
namespace {

constexpr Operands kNoOperands;
constexpr Operands kGameOperand{"GAME", 1, 1, Operands::Kind::Game};
constexpr Operands kGameAndFileOperands{"GAME FILE", 2, 2, Operands::Kind::Game};
constexpr Operands kOptionalModeOperand{"[MODE]", 0, 1, Operands::Kind::Mode};

constexpr std::array<Subcommand, 23> kSubcommands = {{
    {"resume", Verb::Resume, kNoOperands, "Continue your unfinished game"},
    {"replay", Verb::Replay, kGameOperand, "Watch a game: a replay file, or 'last'"},
    {"review", Verb::Review, kGameOperand, "Say why a game was lost, and what to work on"},
    {"race", Verb::Race, kGameOperand, "Race a replay, or your best sprint, dig or ultra"},
    {"verify", Verb::Verify, kGameOperand, "Check that a replay's inputs give its result"},
    {"export", Verb::Export, kGameAndFileOperands,
     "Save a game as an asciicast v2 recording or a fumen"},
    {"import",
     Verb::Import,
     {"FILE_OR_FOLDER...", 0, SIZE_MAX},
     "Add TETR.IO and Jstris replays to your history"},
    {"scores", Verb::Scores, kNoOperands, "Show your high scores"},
    {"stats", Verb::Stats, kNoOperands, "Show your progress over all your games"},
    {"config", Verb::Config, kNoOperands, "Print your current settings, as a config file"},
    {"doctor", Verb::Doctor, kNoOperands, "Show what this terminal supports, and test its keys"},
    {"drill", Verb::Drill, {"[NAME]", 0, 1}, "List the drills, start one, or make one of --board"},
    {"edit", Verb::Edit, kNoOperands, "Draw a board, and then play, solve or share it"},
    {"analyze", Verb::Analyze, kNoOperands, "Show the best placements for --board and --queue"},
    {"solve", Verb::Solve, kNoOperands, "Find a perfect clear for --board and --queue"},
    {"cover", Verb::Cover, kNoOperands, "Count the queues that can build the setup in --board"},
    {"fumen", Verb::Fumen, {"TEXT", 1, 1}, "Print a fumen's pages, from its text, a URL or a file"},
    {"bot", Verb::Bot, kOptionalModeOperand, "Let the bot play without a terminal, at full speed"},
    {"watch", Verb::Watch, kOptionalModeOperand, "Watch the bot play"},
    {"host", Verb::Host, kNoOperands, "Host an online match, or a room for up to eight"},
    {"join", Verb::Join, {"HOST[:PORT]", 1, 1}, "Play or watch the match that a friend hosts"},
    {"tbp", Verb::Tbp, kNoOperands, "Serve the bot over the Tetris Bot Protocol"},
    {"help", Verb::Help, {"[TOPIC]", 0, 1}, "Explain a mode, a command, or the settings"},
}};

std::vector<Flag> make_flags() {
  using Verbs = std::vector<Verb>;
  const Verbs local_game = {Verb::Play, Verb::Analyze, Verb::Bot, Verb::Watch};
  const Verbs any_game = {Verb::Play, Verb::Analyze, Verb::Bot, Verb::Watch, Verb::Host};
  const Verbs game_or_drill = {Verb::Play,  Verb::Analyze, Verb::Bot,
                               Verb::Watch, Verb::Host,    Verb::Drill};
  const Verbs takes_position = {Verb::Play,  Verb::Analyze, Verb::Bot,   Verb::Watch,  Verb::Host,
                                Verb::Drill, Verb::Edit,    Verb::Solve, Verb::Export, Verb::Cover};
  const Verbs solve = {Verb::Solve};
  const Verbs solve_or_cover = {Verb::Solve, Verb::Cover};
  const Verbs takes_tbp_bot = {Verb::Play, Verb::Bot, Verb::Watch, Verb::Resume};
  const Verbs takes_bot_level = {Verb::Bot, Verb::Watch, Verb::Tbp, Verb::Host, Verb::Join};
  const Verbs reads_game = {Verb::Verify, Verb::Review, Verb::Replay, Verb::Export};
  const Verbs takes_side = {Verb::Verify, Verb::Review, Verb::Replay, Verb::Export, Verb::Import};
  const Verbs can_host = {Verb::Host, Verb::Title};
  const Verbs online = {Verb::Host, Verb::Join};
  const Verbs prints_json = {Verb::Review,  Verb::Verify, Verb::Scores, Verb::Stats,
                             Verb::Analyze, Verb::Solve,  Verb::Fumen,  Verb::Bot,
                             Verb::Host,    Verb::Join,   Verb::Import, Verb::Cover};
  const Words rule_names = names_of(all_rule_sets());
  const Words preset_names = names_of(presets());
  const std::string default_port = std::to_string(kDefaultPort);
  return {
      {"rules", "NAME", takes_position, "The rule set: " + joined(rule_names, ", "), rule_names},
      {"seed", "N", game_or_drill, "The same seed deals the same pieces"},
      {"level", "N", any_game, "The level to start at, up to " + std::to_string(kMaxStartLevel)},
      {"gravity",
       "on|off",
       {Verb::Play},
       "In zen: with off, pieces fall only when you drop them",
       {"on", "off"}},
      {"lines", "N", local_game, "The lines to clear in marathon, sprint or dig"},
      {"board", "ROWS", takes_position,
       "A stack to start from: rows from the top, joined by '/', with '.' for empty and '#' or a "
       "piece's letter for filled. A fumen, its URL or a file works too. A 10-wide board selects "
       "the guideline rules"},
      {"page", "N", takes_position, "The page of a fumen to start from (default 1)"},
      {"queue", "PIECES", takes_position,
       "The first pieces, as letters from IOTSZJL, or as a pattern such as T,*p4 or [SZO]p2. Or a "
       "file of patterns, one on each line"},
      {"hold", "PIECE", takes_position, "The piece that starts in hold"},
      {"combo", "N", local_game, "Start as if the last N pieces had each cleared a line"},
      {"back-to-back",
       "on|off",
       local_game,
       "Start with B2B active, as after a quad or a T-spin",
       {"on", "off"}},
      {"opponent", "WHO", any_game,
       "In versus: a bot's level from 1 to 10, several such as 3,5,5, 'match' for a bot at your "
       "own strength, or 'human'",
       split("1 2 3 4 5 6 7 8 9 10 match human", ' ')},
      {"opponent-command", "COMMAND", takes_tbp_bot,
       "In versus: play a Tetris Bot Protocol bot, which this command starts"},
      {"opponent-pace", "MS", takes_tbp_bot,
       "The game time that the external bot takes for each piece (default 500 against you, 200 "
       "against a bot)"},
      {"opponent-think", "MS", takes_tbp_bot,
       "The real time that the external bot may think about each piece (default 100)"},
      {"rounds", "N", any_game,
       "In versus: the first to N rounds wins (default 2, or 1 with several opponents)"},
      {"player", "N", takes_bot_level,
       "With bot, watch and tbp: the first bot's level. With host and join: a bot to play for you"},
      {"players",
       "N",
       {Verb::Host},
       "With host: open a room with N seats, up to 8. Bots from --opponent fill empty seats"},
      {"port", "N", can_host,
       "With host: the port to listen on (default " + default_port +
           ", or any free port if that is in use)"},
      {"listen", "ADDRESS", can_host, "With host: listen only on this address, such as 127.0.0.1"},
      {"code", "CODE", online, "With host and join: the code that lets a friend in"},
      {"handicap", "N", online,
       "With host and join: start each round with N rows of garbage, up to " +
           std::to_string(kMaxHandicap)},
      {"watch", "", {Verb::Join}, "With join: watch as a spectator"},
      {"via",
       "COMMAND",
       {Verb::Join},
       "With join: connect through a command, such as 'ssh -W localhost:" + default_port +
           " friend@host'"},
      {"side", "N|NAME", takes_side,
       "With verify, review, replay and export: which player's side of a match to show. With "
       "import: which player you are",
       split("1 2 3 4 5 6 7 8", ' ')},
      {"round", "N", reads_game,
       "With verify, review, replay and export: only round N. Pieces then count from its start"},
      {"adopt-handling",
       "",
       {Verb::Import},
       "With import: save the DAS, ARR, SDF and DCD of your latest replay as your settings"},
      {"games", "N", {Verb::Bot}, "With bot: play N games, on successive seeds (default 1)"},
      {"pieces",
       "N",
       {Verb::Bot},
       "With bot: stop each game after N pieces (default " +
           std::to_string(kDefaultPiecesIfEndless) + " in an endless mode)"},
      {"height",
       "N",
       {Verb::Solve},
       "With solve: the rows to clear, up to 6 (default: as few as possible)"},
      {"no-180", "", solve_or_cover, "With solve and cover: do not use 180 rotations"},
      {"no-hold", "", solve_or_cover, "With solve and cover: do not use hold"},
      {"failing", "", solve, "With solve: list the queues that have no perfect clear"},
      {"saves", "", solve, "With solve: count the queues that can leave each piece unplayed"},
      {"all", "", solve, "With solve: draw every solution"},
      {"minimal", "", solve,
       "With solve: draw the fewest solutions that solve every solvable queue"},
      {"fumen", "", solve, "With solve: print the solutions as one fumen"},
      {"mirror", "", {Verb::Cover}, "With cover: the setup's mirror image counts too"},
      {"format", "NAME", {Verb::Export}, "With export: asciicast or fumen", {"asciicast", "fumen"}},
      {"piece", "N", {Verb::Export}, "With export: only the position when piece N spawned"},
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
