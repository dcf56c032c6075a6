#include "cli/options.hpp"

#include <algorithm>
#include <utility>

#include "formats/notation.hpp"
#include "practice/series.hpp"
#include "search/solver.hpp"

namespace blocks {
namespace {

constexpr int kMaxGames = 100'000;
constexpr int kMaxPieces = 1'000'000;
constexpr int kEndlessPieces = 1000;  // where the bot stops a game that has no end of its own
Words export_formats() { return {"asciicast", "fumen"}; }

constexpr std::array<Subcommand, 21> kSubcommands = {{
    {"resume", Verb::Resume, "", "Continue the latest unfinished game"},
    {"replay", Verb::Replay, "GAME", "Watch a game: a replay file, or 'last'"},
    {"review", Verb::Review, "GAME", "Print what cost a game the most"},
    {"race", Verb::Race, "GAME", "Play beside a game, or your best sprint, dig or ultra"},
    {"verify", Verb::Verify, "GAME", "Re-run a game and check its result"},
    {"export", Verb::Export, "GAME FILE",
     "Write a game as an asciicast v2 recording, or as a fumen"},
    {"scores", Verb::Scores, "", "Print the top tens"},
    {"stats", Verb::Stats, "", "Print your progress over all your games"},
    {"config", Verb::Config, "", "Print the settings in force, as a config file"},
    {"doctor", Verb::Doctor, "", "Show what this terminal supports, and its key events"},
    {"drill", Verb::Drill, "[NAME]", "Practise, or do one drill; with --board, a quiz"},
    {"edit", Verb::Edit, "", "Paint a position, and then play, solve or share it"},
    {"analyze", Verb::Analyze, "", "Show the best placements for --board and --queue"},
    {"solve", Verb::Solve, "", "Find a perfect clear for --board and --queue"},
    {"fumen", Verb::Fumen, "TEXT", "Print the pages of a fumen, its URL or a file"},
    {"bot", Verb::Bot, "[MODE]", "Let the bot play without a terminal, at full speed"},
    {"watch", Verb::Watch, "[MODE]", "Watch the bot play"},
    {"host", Verb::Host, "", "Wait for a friend to join from another machine"},
    {"join", Verb::Join, "HOST[:PORT]", "Play or watch the match that a friend hosts"},
    {"tbp", Verb::Tbp, "", "Be a Tetris Bot Protocol bot, for another program"},
    {"help", Verb::Help, "[TOPIC]", "Explain a mode, a command, or the settings"},
}};

[[noreturn]] void refuse_flag(const std::string& written) {
  std::vector<std::string> names;
  for (const Flag& flag : flags()) names.push_back("--" + std::string(flag.name));
  for (const Setting& row : setting_table()) names.push_back("--" + row.name);
  const std::string guess =
      did_you_mean((written.starts_with("--") ? "" : "-") + written, {names.begin(), names.end()});
  std::erase_if(names, [](const std::string& name) {
    const Setting* row = find_setting(name.substr(2));
    return row != nullptr && row->kind == Setting::Kind::KeyList;
  });
  throw Error(
      "unknown flag " + in_quotes(written) +
      (guess.empty() ? "; the flags are " + joined({names.begin(), names.end()}, ", ") : guess));
}

// A command or a mode.
Subcommand subcommand_named(std::string_view name) {
  const std::vector<Subcommand> all = first_words();
  return row_named(all, name);
}

// Sorts the arguments into operands, flags and settings.
Fields read_arguments(const Words& arguments, CommandLine& line) {
  Fields given;
  Settings trial;
  std::vector<Binding> named;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    std::string_view value = arguments[i] == "-h" ? "--help" : arguments[i];
    if (!value.starts_with('-') || value == "-") {
      line.operands.emplace_back(value);
      continue;
    }
    const bool attached = value.find('=') != std::string_view::npos;
    const std::string written(take_until(value, '='));
    const std::string name = written.starts_with("--") ? written.substr(2) : "";
    const Flag* flag = find_row(flags(), name);
    const Setting* setting = find_setting(name);
    if (flag == nullptr && setting == nullptr) refuse_flag(written);
    const bool takes_value = flag == nullptr || !flag->value.empty();
    if (attached && !takes_value) throw Error(written + " takes no value");
    if (takes_value && !attached) {
      if (++i == arguments.size())
        throw Error(written +
                    " needs a value: " + (flag != nullptr ? flag->help : setting->range()));
      value = arguments[i];
      if (value.starts_with("--") && value.size() > 2)
        throw Error(joined({written, " needs a value, but ", value,
                            " follows; if that is it, write ", written, "=", value},
                           ""));
    }
    if (flag != nullptr) {
      given[name] = value;
      continue;
    }
    try {
      setting->set(trial, value);
      if (setting->kind == Setting::Kind::KeyList)
        claim_keys_set_by_player(trial.bindings, setting->binding, named);
    } catch (const Error& error) {
      throw Error(written + ": " + error.what());
    }
    line.settings.emplace_back(setting, value);
  }
  return given;
}

// Takes the command, or the mode, off the front of the operands.
void read_verb(CommandLine& line, Fields& given) {
  std::vector<std::string>& operands = line.operands;
  std::string_view usage;
  std::string name = "blocks";
  if (!operands.empty()) {
    const Subcommand command = subcommand_named(operands.front());
    line.verb = command.verb;
    usage = command.operands;
    name = command.name;
    operands.erase(operands.begin());
    if (line.verb == Verb::Play) given["mode"] = name;
  }
  if (line.verb == Verb::Export && (given.contains("board") || given.contains("queue")))
    usage = "FILE";
  const std::size_t most = split(usage, ' ').size();
  if (operands.size() > most)
    throw Error("unexpected " + in_quotes(operands[most]) + " after " + name);
  if (operands.size() < most && !usage.starts_with('['))
    throw Error(name + " needs " + std::string(usage));
  if (usage == "[MODE]" && !operands.empty())
    given["mode"] = row_named(modes(), operands.front()).name;

  if (line.verb == Verb::Drill && !operands.empty()) {
    operands[0] = drill_names()[parse_choice(operands[0], drill_names())];
    for (const char* flag : {"rules", "board", "page", "queue", "hold"}) {
      if (given.contains(flag))
        throw Error(joined({"--", flag, " is for a quiz, which takes no NAME"}, ""));
    }
  }

  if (line.verb == Verb::Join) line.connection.address = Address::parse(operands[0]);

  for (const auto& [flag_name, value] : given) {
    const Flag* flag = find_row(flags(), flag_name);
    if (flag == nullptr || flag->verbs.empty()) continue;
    if (line.verb == Verb::Title && flag->verbs.front() == Verb::Play) line.verb = Verb::Play;
    if (std::find(flag->verbs.begin(), flag->verbs.end(), line.verb) == flag->verbs.end()) {
      throw Error(joined({"--", flag_name, " does not apply to ", name}, ""));
    }
  }
}

int read_count(const Fields& given, const std::string& name, int otherwise, int most) {
  read_field(given, name, [&](const std::string& text) { otherwise = parse_int(text, 1, most); });
  return otherwise;
}

void read_export(CommandLine& line, Fields& given) {
  const bool position = line.operands.size() == 1;
  line.as_fumen = position || given.contains("piece") || line.operands.back().ends_with(".fumen");
  read_field(given, "format", [&](const std::string& text) {
    line.as_fumen = parse_choice(text, export_formats()) == 1;
  });
  if (given.contains("piece")) line.piece = read_count(given, "piece", 0, kMaxInt);
  if (!line.as_fumen && (position || line.piece)) throw Error("format: a position is only a fumen");
  if (position && line.piece) throw Error("piece: it is one of a GAME, not of --board");
  for (const char* name : {"rules", "hold", "page"}) {
    if (!position && given.contains(name)) throw Error(name + std::string(": it needs --board"));
  }
}

void read_meeting(CommandLine& line, Fields& given) {
  ConnectOptions& connection = line.connection;
  read_field(given, "port",
             [&](const std::string& text) { connection.port = parse_int(text, 0, 65535); });
  read_field(given, "code",
             [&](const std::string& text) { connection.code = parse_join_code(text); });
  for (const auto& [name, field] :
       {std::pair("listen", &connection.listen), {"via", &connection.via}}) {
    read_field(given, name, [to = field](const std::string& text) {
      if (trimmed(text).empty()) throw Error("it is empty");
      *to = text;
    });
  }
  if (line.verb != Verb::Host && line.verb != Verb::Join) return;
  connection.watching = given.contains("watch");
  if (line.verb == Verb::Join && connection.code.empty())
    throw Error("code: join needs the code that the host's screen shows");
  if (connection.watching && (given.contains("player") || given.contains("handicap")))
    throw Error("watch: a spectator takes no --player or --handicap");
  if (line.json && !connection.watching &&
      lowercased(given.contains("player") ? given["player"] : "human") == "human")
    throw Error("json: it needs a bot to play, such as --player 5");
  read_field(given, "handicap", [&](const std::string& text) {
    given["player-handicap"] = std::to_string(parse_int(text, 0, kMaxHandicap));
  });
  given["mode"] = "versus";
}

void read_outside_bot(CommandLine& line, Fields& given) {
  constexpr Ms kLongest = 10'000;
  if (lowercased(given.contains("opponent") ? given["opponent"] : "") == "outside")
    throw Error("opponent: an outside bot comes with --opponent-command");
  if (!given.contains("opponent-command")) {
    for (const char* name : {"opponent-pace", "opponent-think"}) {
      if (given.contains(name)) throw Error(std::string(name) + ": it needs --opponent-command");
    }
    return;
  }
  if (given.contains("opponent"))
    throw Error("opponent: give that or --opponent-command, not both");
  if (trimmed(given["opponent-command"]).empty()) throw Error("opponent-command: it is empty");
  const bool among_bots = line.verb == Verb::Bot || line.verb == Verb::Watch;
  line.tbp_bot = {given["opponent-command"],
                  read_count(given, "opponent-pace", among_bots ? 200 : 500, kLongest),
                  read_count(given, "opponent-think", 100, kLongest)};
  given.try_emplace("mode", "versus");
  if (given["mode"] != "versus") throw Error("opponent-command: it applies only to versus");
  given["opponent"] = "outside";
}

void read_game(CommandLine& line, Fields& given) {
  if (line.verb == Verb::Export) read_export(line, given);
  if (line.verb == Verb::Fumen) return;
  read_meeting(line, given);
  read_outside_bot(line, given);
  read_field(given, "side",
             [&](const std::string& text) { line.side = parse_int(text, 1, 2) - 1; });
  line.pages = resolve_board(given);
  const bool takes_position = line.verb == Verb::Drill || line.verb == Verb::Edit ||
                              line.verb == Verb::Solve || line.verb == Verb::Export;
  if (takes_position && width_of_board(given["board"]) != kColumns)
    given.try_emplace("rules", "guideline");
  if ((line.verb == Verb::Analyze || line.verb == Verb::Solve) &&
      given["queue"].find_first_not_of(", ") == std::string::npos)
    throw Error(joined({"queue: ", line.verb == Verb::Solve ? "solve" : "analyze",
                        " needs at least one piece, such as --queue T"},
                       ""));
  line.height = read_count(given, "height", 0, Solver::kMaxRows);
  line.half_turns = !given.contains("no-180");
  const bool bots_only = line.verb == Verb::Bot || line.verb == Verb::Watch;
  line.setup = make_setup(given);
  line.opponent_given = given.contains("opponent");
  if (const std::string why = line.tbp_bot ? tbp::unsupported_reason(line.setup) : ""; !why.empty())
    throw Error("opponent-command: the bot protocol cannot express " + why);
  if (bots_only && line.setup.mode->versus()) {
    if (line.setup.players.back().human())
      throw Error("opponent: only bots play here; give a level from 1 to 10");
    if (!line.opponent_given) line.setup.players.back() = PlayerSetup::bot(kMaxBotLevel);
  }
  if (given.contains("seed")) line.seed = line.setup.seed;
  const Setup& setup = line.setup;
  const bool endless = setup.lines == 0 && setup.mode->time_limit == 0 && !setup.mode->versus();
  line.games = read_count(given, "games", 1, kMaxGames);
  line.pieces = read_count(given, "pieces", endless ? kEndlessPieces : kMaxPieces, kMaxPieces);
}

}  // namespace

std::span<const Subcommand> subcommands() { return kSubcommands; }

std::vector<Subcommand> first_words() {
  std::vector<Subcommand> all(kSubcommands.begin(), kSubcommands.end());
  for (const Mode& mode : modes()) all.push_back({mode.name, Verb::Play, "", mode.description});
  return all;
}

std::span<const Flag> flags() {
  static const std::vector<Verb> game = {Verb::Play, Verb::Analyze, Verb::Bot, Verb::Watch};
  static const std::vector<Verb> position = {Verb::Play,  Verb::Analyze, Verb::Bot,
                                             Verb::Watch, Verb::Drill,   Verb::Edit,
                                             Verb::Solve, Verb::Export,  Verb::Host};
  static const std::vector<Verb> match = {Verb::Play, Verb::Analyze, Verb::Bot, Verb::Watch,
                                          Verb::Host};
  static const std::vector<Flag> table = {
      {"rules", "NAME", position, "The rule set: " + joined(names_of(rule_sets()), ", "),
       names_of(rule_sets())},
      {"seed",
       "N",
       {Verb::Play, Verb::Analyze, Verb::Bot, Verb::Watch, Verb::Drill, Verb::Host},
       "The same seed deals the same pieces"},
      {"level", "N", match, "The level to start at, up to " + std::to_string(kMaxStartLevel)},
      {"gravity",
       "on|off",
       {Verb::Play},
       "In zen: off lets a piece wait until it is dropped",
       {"on", "off"}},
      {"lines", "N", game, "The goal in marathon, sprint or dig"},
      {"board", "ROWS", position,
       "A stack to start from: rows from the top, joined by '/', with '.' for empty and '#' or a "
       "piece's letter for filled. Or a fumen, its URL or a file. Ten wide implies guideline "
       "rules"},
      {"page", "N", position, "The page of a fumen to start from (1)"},
      {"queue", "PIECES", position,
       "The first pieces, as letters from IOTSZJL, or as a pattern such as T,*p4 or [SZO]p2"},
      {"hold", "PIECE", position, "The piece that starts in hold"},
      {"combo", "N", game, "Start after so many clears in a row"},
      {"back-to-back", "on|off", game, "Start after a quad or a spin", {"on", "off"}},
      {"opponent", "WHO", game, "In versus: a bot's level from 1 to 10, or 'human'",
       split("1 2 3 4 5 6 7 8 9 10 human", ' ')},
      {"opponent-command",
       "COMMAND",
       {Verb::Play, Verb::Bot, Verb::Watch, Verb::Resume},
       "In versus: play a Tetris Bot Protocol bot, which this command starts"},
      {"opponent-pace",
       "MS",
       {Verb::Play, Verb::Bot, Verb::Watch, Verb::Resume},
       "The time that it takes for a piece (500 against you, 200 against a bot)"},
      {"opponent-think",
       "MS",
       {Verb::Play, Verb::Bot, Verb::Watch, Verb::Resume},
       "The real time that it may think for each (100)"},
      {"rounds", "N", match, "In versus: the rounds that win a match (2)"},
      {"player",
       "N",
       {Verb::Bot, Verb::Watch, Verb::Tbp, Verb::Host, Verb::Join},
       "With bot, watch and tbp: the first bot's level. With host and join: a bot to play for you"},
      {"port",
       "N",
       {Verb::Host, Verb::Title},
       "With host: the port to wait on (" + std::to_string(kDefaultPort) + ", or else any)"},
      {"listen",
       "ADDRESS",
       {Verb::Host, Verb::Title},
       "With host: wait only on this address, such as 127.0.0.1"},
      {"code",
       "CODE",
       {Verb::Host, Verb::Join},
       "With host and join: the code that lets a friend in"},
      {"handicap",
       "N",
       {Verb::Host, Verb::Join},
       "With host and join: start each round with N rows of garbage, up to " +
           std::to_string(kMaxHandicap)},
      {"watch", "", {Verb::Join}, "With join: only watch"},
      {"via",
       "COMMAND",
       {Verb::Join},
       "With join: speak through a command, such as 'ssh -W localhost:" +
           std::to_string(kDefaultPort) + " friend@host'"},
      {"side",
       "1|2",
       {Verb::Review, Verb::Replay, Verb::Export},
       "With review, replay and export: whose side of a match to take",
       {"1", "2"}},
      {"games", "N", {Verb::Bot}, "With bot: how many games, on successive seeds (1)"},
      {"pieces",
       "N",
       {Verb::Bot},
       "With bot: stop each game after so many pieces (" + std::to_string(kEndlessPieces) +
           " if it has no end of its own)"},
      {"height", "N", {Verb::Solve}, "With solve: the rows to clear, up to 6; else the fewest"},
      {"no-180", "", {Verb::Solve}, "With solve: do without the half turn"},
      {"format", "NAME", {Verb::Export}, "With export: asciicast or fumen", export_formats()},
      {"piece", "N", {Verb::Export}, "With export: only the position as that piece came in"},
      {"json",
       "",
       {Verb::Review, Verb::Verify, Verb::Scores, Verb::Stats, Verb::Analyze, Verb::Solve,
        Verb::Fumen, Verb::Bot, Verb::Host, Verb::Join},
       "Print JSON. With host and join, a bot then plays one match without a terminal"},
      {"help", "", {}, "Print this help"},
      {"version", "", {}, "Print the version"},
  };
  return table;
}

Settings CommandLine::applied_to(Settings in_force) const {
  for (const auto& [row, value] : settings) {
    row->set(in_force, value);
    if (row->kind == Setting::Kind::KeyList) in_force.bindings.claim_keys(row->binding);
  }
  return in_force;
}

CommandLine parse_command_line(const Words& arguments) {
  CommandLine line;
  Fields given = read_arguments(arguments, line);
  const bool help_first = !line.operands.empty() && lowercased(line.operands.front()) == "help";
  if (help_first || given.contains("help")) {
    if (help_first) line.operands.erase(line.operands.begin());
    const bool settings = !line.operands.empty() && lowercased(line.operands.front()) == "settings";
    if (!line.operands.empty())
      line.topic = subcommand_named(settings ? "config" : line.operands.front());
    line.verb = Verb::Help;
    return line;
  }
  if (given.contains("version")) {
    line.verb = Verb::Version;
    return line;
  }
  read_verb(line, given);
  line.json = given.contains("json");
  try {
    read_game(line, given);
  } catch (const Error& error) {
    throw Error("--" + std::string(error.what()));
  }
  return line;
}

}  // namespace blocks
