// The command-line parser. It first collects the flags as Fields, which map each flag's name to its
// value. It then reads the command and validates the flags, a group at a time.
#include "cli/options.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "cli/position_flags.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/importer.hpp"
#include "online/handshake.hpp"
#include "practice/series.hpp"
#include "search/solver.hpp"
#include "store/replay_paths.hpp"

namespace blocks {
namespace {

// ---- Splitting the arguments ----

// Suggests a similar flag, or else says where the flags are listed.
Error unknown_flag_error(const std::string& typed) {
  std::vector<std::string> names;
  for (const Flag& flag : flags()) names.push_back("--" + std::string(flag.name));
  for (const Setting& setting : setting_table()) names.push_back("--" + setting.name);
  const std::string with_two_dashes = typed.starts_with("--") ? typed : "-" + typed;
  const std::string suggestion = did_you_mean(with_two_dashes, {names.begin(), names.end()});
  return Error{"unknown flag " + in_quotes(typed) +
               (suggestion.empty() ? "; `blocks help` lists the flags" : suggestion)};
}

// Returns arguments[index] as the value of `flag`. `expected` describes a valid value.
std::string_view value_argument(const Words& arguments, std::size_t index, const std::string& flag,
                                const std::string& expected) {
  if (index == arguments.size()) throw Error(flag + " needs a value: " + expected);
  const std::string value(arguments[index]);
  if (value.starts_with("--") && value != "--")
    throw Error(flag + " needs a value, but " + value + " follows; if that is the value, write " +
                flag + "=" + value);
  return arguments[index];
}

// Puts the operands and the settings in `line`, and returns the other flags.
Fields split_arguments(const Words& arguments, CommandLine& line) {
  Fields fields;
  // The settings are applied to this copy only to validate them.
  Settings scratch_settings;
  std::vector<Binding> bindings_given;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view argument = arguments[i] == "-h" ? "--help" : arguments[i];
    if (!argument.starts_with('-') || argument == "-") {
      line.operands.emplace_back(argument);
      continue;
    }
    // A flag's value follows either an equals sign or a space.
    std::string_view value = argument;
    const std::string typed(take_until(value, '='));
    const bool has_equals_sign = typed != argument;
    const std::string name = typed.starts_with("--") ? typed.substr(2) : "";

    if (const Flag* flag = find_row(flags(), name)) {
      if (has_equals_sign && !flag->takes_value()) throw Error(typed + " takes no value");
      if (!has_equals_sign && flag->takes_value())
        value = value_argument(arguments, ++i, typed, flag->help);
      fields[name] = value;
    } else if (const Setting* setting = find_setting(name)) {
      if (!has_equals_sign) value = value_argument(arguments, ++i, typed, setting->range());
      try {
        setting->set(scratch_settings, value);
        if (setting->kind == Setting::Kind::KeyList)
          claim_keys_set_by_player(scratch_settings.bindings, setting->binding, bindings_given);
      } catch (const Error& error) {
        throw Error(typed + ": " + error.what());
      }
      line.setting_flags.emplace_back(setting, value);
    } else {
      throw unknown_flag_error(typed);
    }
  }
  return fields;
}

// ---- The command and its operands ----

Subcommand subcommand_or_mode_named(std::string_view name) {
  const std::vector<Subcommand> table = subcommands_and_modes();
  return row_named(table, name);
}

// Removes the command or the mode from the front of the operands, and returns it.
Subcommand take_subcommand(std::vector<std::string>& operands) {
  if (operands.empty()) return {"blocks", Verb::Title, {}, ""};
  // No command or mode has a dot or a slash in its name.
  const std::string& word = operands.front();
  const bool is_file = word.find_first_of("./") != std::string::npos && is_regular_file(word);
  if (is_file || looks_like_replay_path(word) || is_jstris_code(word))
    return {"a replay without a command", Verb::Open, {"FILE", 1, 1}, ""};
  const Subcommand command = subcommand_or_mode_named(operands.front());
  operands.erase(operands.begin());
  return command;
}

void read_operands(const Subcommand& command, CommandLine& line, Fields& fields) {
  std::vector<std::string>& operands = line.operands;
  line.export_position =
      line.verb == Verb::Export && (fields.contains("board") || fields.contains("queue"));
  const Operands expected = line.export_position ? Operands{"FILE", 1, 1} : command.operands;
  const std::string name(command.name);
  if (line.verb == Verb::Open && operands.size() > 1)
    throw Error("blocks opens one replay at a time; `blocks import` adds several");
  if (operands.size() > expected.max_count)
    throw Error("unexpected " + in_quotes(operands[expected.max_count]) + " after " + name);
  const bool nothing_to_import =
      line.verb == Verb::Import && operands.empty() && !fields.contains("side");
  if (operands.size() < expected.min_count || nothing_to_import)
    throw Error(name + " needs " + std::string(expected.usage));
  if (operands.empty()) return;

  if (expected.first_kind == Operands::Kind::Mode)
    fields["mode"] = row_named(modes(), operands[0]).name;
  if (line.verb == Verb::Join) line.connection.address = Address::parse(operands[0]);
  if (line.verb == Verb::Drill) {
    // The name may be that of a kept setup, so run_command() checks it.
    operands[0] = lowercased(operands[0]);
    for (const std::string flag : {"board", "page", "queue", "hold"}) {
      if (fields.contains(flag))
        throw Error("--" + flag +
                    " cannot be used with a named drill; leave out the name to make a quiz of your "
                    "own position");
    }
  }
}

void read_command(CommandLine& line, Fields& fields) {
  const Subcommand command = take_subcommand(line.operands);
  line.verb = command.verb;
  if (line.verb == Verb::Play) fields["mode"] = command.name;
  read_operands(command, line, fields);
  for (const auto& [name, value] : fields) {
    const Flag* flag = find_row(flags(), name);
    if (flag == nullptr) continue;
    // A flag that describes a game skips the title screen, and starts the default mode.
    if (line.verb == Verb::Title && flag->applies_to(Verb::Play)) line.verb = Verb::Play;
    if (!flag->applies_to(line.verb))
      throw Error("--" + name + " does not apply to " + std::string(command.name));
  }
}

// ---- The flags. Every function in this section throws a FieldError for an invalid flag. ----

std::string value_or(const Fields& fields, const std::string& name,
                     const std::string& default_value) {
  return fields.contains(name) ? fields.at(name) : default_value;
}

std::optional<int> read_number(const Fields& fields, const std::string& name, int min, int max) {
  std::optional<int> number;
  read_field(fields, name, [&](std::string_view text) { number = parse_int(text, min, max); });
  return number;
}

// Returns "" if the flag is missing, but rejects a value that is blank.
std::string read_text(const Fields& fields, const std::string& name) {
  if (fields.contains(name) && trimmed(fields.at(name)).empty())
    throw FieldError(name, "it is empty");
  return value_or(fields, name, "");
}

void reject_flags(const Fields& fields, const Words& names, const std::string& reason) {
  for (const std::string_view name : names) {
    if (fields.contains(name)) throw FieldError(std::string(name), reason);
  }
}

void read_export_flags(CommandLine& line, const Fields& fields) {
  const bool single_position = line.export_position || fields.contains("piece");
  line.export_as_fumen = single_position || line.operands.back().ends_with(".fumen");
  read_field(fields, "format", [&](std::string_view text) {
    const Words& formats = row_named(flags(), "format").choices;
    line.export_as_fumen = formats[parse_choice(text, formats)] == "fumen";
  });
  line.export_piece = read_number(fields, "piece", 1, kMaxInt);
  if (single_position && !line.export_as_fumen)
    throw FieldError("format", "a single position can be exported only as a fumen");
  if (line.export_position) {
    reject_flags(fields, {"piece"},
                 "it picks a piece of a saved game, so it cannot be used with --board");
    reject_flags(fields, {"round"},
                 "it picks a round of a saved game, so it cannot be used with --board");
  } else {
    reject_flags(fields, {"rules", "hold", "page"}, "it needs --board");
  }
}

// With host, --opponent names the bots that fill the empty seats of a room.
RoomOptions read_room_flags(Fields& fields) {
  RoomOptions room{.seats = read_number(fields, "players", 2, kMaxSides).value_or(2)};
  read_field(fields, "opponent", [&](std::string list) {
    std::replace(list.begin(), list.end(), ',', ' ');
    for (std::string_view rest = list; room.bots.empty() || !trimmed(rest).empty();)
      room.bots.push_back(parse_int(take_word(rest), 1, kMaxBotLevel));
    const int needed = static_cast<int>(room.bots.size()) + 2;
    if (needed > kMaxSides) throw Error("a room has seats for six bots at most");
    if (needed > room.seats)
      throw Error("you, a friend and the bots need --players " + std::to_string(needed));
  });
  fields.erase("opponent");
  if (room.seats > 2) fields.try_emplace("rounds", std::to_string(RoomOptions::kDefaultRounds));
  return room;
}

void read_online_flags(CommandLine& line, Fields& fields) {
  ConnectOptions& connection = line.connection;
  connection.port = read_number(fields, "port", 0, kMaxPort);
  read_field(fields, "code",
             [&](std::string_view text) { connection.code = parse_join_code(text); });
  connection.listen = read_text(fields, "listen");
  connection.via = read_text(fields, "via");
  connection.watching = fields.contains("watch");
  if (line.verb != Verb::Host && line.verb != Verb::Join) return;

  if (line.verb == Verb::Host) connection.room = read_room_flags(fields);
  if (line.verb == Verb::Join && connection.code.empty())
    throw FieldError("code", "join needs the code that the host's screen shows");
  if (connection.watching && (fields.contains("player") || fields.contains("handicap")))
    throw FieldError("watch", "a spectator does not play; leave out --player and --handicap");
  const bool human_plays =
      !connection.watching && lowercased(value_or(fields, "player", "human")) == "human";
  if (line.json && human_plays)
    throw FieldError("json", "it needs a bot to play, such as --player 5");
  if (const std::optional<int> handicap = read_number(fields, "handicap", 0, kMaxHandicap))
    fields["player-handicap"] = std::to_string(*handicap);
  fields["mode"] = "versus";
}

bool only_bots_play(Verb verb) { return verb == Verb::Bot || verb == Verb::Watch; }

void read_tbp_bot_flags(CommandLine& line, Fields& fields) {
  constexpr Ms kPaceAgainstBot = 200;
  constexpr Ms kPaceAgainstHuman = 500;
  constexpr Ms kDefaultThinkTime = 100;
  constexpr Ms kMaxPaceOrThinkTime = 10'000;
  // "outside" is how a setup spells an external bot. Only --opponent-command may set it.
  if (lowercased(value_or(fields, "opponent", "")) == "outside")
    throw FieldError("opponent", "to play an external bot, use --opponent-command");
  if (!fields.contains("opponent-command")) {
    reject_flags(fields, {"opponent-pace", "opponent-think"}, "it needs --opponent-command");
    return;
  }
  reject_flags(fields, {"opponent"}, "use either it or --opponent-command, not both");
  const Ms default_pace = only_bots_play(line.verb) ? kPaceAgainstBot : kPaceAgainstHuman;
  TbpBotOptions& bot = line.tbp_bot.emplace(TbpBotOptions{read_text(fields, "opponent-command")});
  bot.pace = read_number(fields, "opponent-pace", 1, kMaxPaceOrThinkTime).value_or(default_pace);
  bot.think_time =
      read_number(fields, "opponent-think", 1, kMaxPaceOrThinkTime).value_or(kDefaultThinkTime);
  fields.try_emplace("mode", "versus");
  if (fields["mode"] != "versus") throw FieldError("opponent-command", "it applies only to versus");
  fields["opponent"] = "outside";
}

// Reads the flags of `solve`, `cover` and `analyze`.
void read_search_flags(CommandLine& line, const Fields& fields) {
  if (value_or(fields, "queue", "").find_first_not_of(", \t\r\n") == std::string::npos) {
    if (line.verb == Verb::Cover)
      throw FieldError("queue", "cover needs the queues to try, such as --queue '*p7'");
    const std::string command = line.verb == Verb::Solve ? "solve" : "analyze";
    throw FieldError("queue", command + " needs at least one piece, such as --queue T");
  }
  if (fields.contains("height"))
    line.solve_height = read_number(fields, "height", 1, Solver::kMaxRows + line.full_rows);
  line.solve_with_180 = !fields.contains("no-180");
  line.solve_with_hold = !fields.contains("no-hold");
  line.study = {.failing = fields.contains("failing"),
                .saves = fields.contains("saves"),
                .all = fields.contains("all"),
                .minimal = fields.contains("minimal"),
                .fumen = fields.contains("fumen")};
}

// The solutions of a pattern are drawings, and the solution of a single queue is its moves.
void check_fumen_flag(const CommandLine& line) {
  check_fits_fumen(*line.setup.rules);
  if (!line.json && (line.study.failing || line.study.saves))
    throw Error("a fumen cannot show --failing or --saves; add --json to get both");
  if (!line.setup.start.pattern.empty() && !line.study.all && !line.study.minimal)
    throw Error("with a pattern, it needs --all or --minimal");
}

void read_setup(CommandLine& line, const Fields& fields) {
  line.setup = make_setup(fields);
  if (fields.contains("seed")) line.seed = line.setup.seed;
  line.opponent_given = fields.contains("opponent");
  const std::string unsupported = line.tbp_bot ? tbp::unsupported_reason(line.setup) : "";
  if (!unsupported.empty())
    throw FieldError("opponent-command", "the Tetris Bot Protocol does not support " + unsupported);
  if (only_bots_play(line.verb) && line.setup.mode->versus()) {
    PlayerSetup& opponent = line.setup.players.back();
    if (opponent.human())
      throw FieldError("opponent", "only bots play here; give a level from 1 to 10");
    if (!line.opponent_given) opponent = PlayerSetup::bot(kMaxBotLevel);
  }
}

void read_bot_flags(CommandLine& line, const Fields& fields) {
  constexpr int kMaxGames = 100'000;
  constexpr int kMaxPieces = 1'000'000;
  const Mode& mode = *line.setup.mode;
  const bool endless = line.setup.lines == 0 && mode.time_limit == 0 && !mode.versus();
  line.game_count = read_number(fields, "games", 1, kMaxGames).value_or(1);
  line.max_pieces = read_number(fields, "pieces", 1, kMaxPieces)
                        .value_or(endless ? kDefaultPiecesIfEndless : kMaxPieces);
}

void check_drill_rules(std::string_view name) {
  const Rules& rules = row_named(all_rule_sets(), name);
  if (&practice_rules(rules) != &rules) throw Error("a named drill needs guideline or league");
}

void read_flags(CommandLine& line, Fields& fields) {
  line.json = fields.contains("json");
  if (line.verb == Verb::Drill && !line.operands.empty())
    read_field(fields, "rules", check_drill_rules);
  if (line.verb == Verb::Export) read_export_flags(line, fields);
  read_online_flags(line, fields);
  read_tbp_bot_flags(line, fields);
  line.adopt_handling = fields.contains("adopt-handling");
  if (fields.contains("side")) line.side = read_text(fields, "side");
  if (const std::optional<int> round = read_number(fields, "round", 1, kMaxImportedRounds))
    line.round = *round - 1;
  read_position_flags(line, fields);
  if (line.verb == Verb::Solve || line.verb == Verb::Cover || line.verb == Verb::Analyze)
    read_search_flags(line, fields);
  read_setup(line, fields);
  read_field(fields, "fumen", [&](std::string_view) { check_fumen_flag(line); });
  if (line.verb == Verb::Cover)
    read_field(fields, "board", [&](std::string_view) { read_cover_targets(line, fields); });
  if (line.verb == Verb::Bot) read_bot_flags(line, fields);
}

}  // namespace

Settings CommandLine::apply_setting_flags(Settings settings) const {
  if (preset != nullptr) preset->apply(settings);
  for (const auto& [setting, value] : setting_flags) {
    setting->set(settings, value);
    if (setting->kind == Setting::Kind::KeyList) settings.bindings.claim_keys(setting->binding);
  }
  return settings;
}

Rules CommandLine::search_rules() const {
  Rules rules = *setup.rules;
  if (!solve_with_180) rules.half_turn = false;
  if (!solve_with_hold) rules.hold = false;
  return rules;
}

CommandLine parse_command_line(const Words& arguments) {
  CommandLine line;
  Fields fields = split_arguments(arguments, line);
  // Like a setting, a preset applies to every command.
  if (const auto preset = fields.extract("preset")) {
    line.preset = find_preset(preset.mapped());
    if (line.preset == nullptr) throw Error("--preset: " + not_a_preset(preset.mapped()));
  }
  std::vector<std::string>& operands = line.operands;
  const bool help_command = !operands.empty() && lowercased(operands[0]) == "help";
  if (help_command) operands.erase(operands.begin());

  if (help_command || fields.contains("help")) {
    line.verb = help_command || !operands.empty() ? Verb::Help : Verb::ShortHelp;
    // The settings are explained in the help of `config`.
    if (!operands.empty())
      line.help_topic =
          subcommand_or_mode_named(lowercased(operands[0]) == "settings" ? "config" : operands[0]);
  } else if (fields.contains("version")) {
    line.verb = Verb::Version;
  } else {
    read_command(line, fields);
    try {
      read_flags(line, fields);
    } catch (const FieldError& error) {
      throw Error("--" + error.field + ": " + error.reason);
    }
  }
  return line;
}

}  // namespace blocks
