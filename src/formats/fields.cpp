#include "formats/fields.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "formats/sources.hpp"

namespace blocks {
namespace {

// The fields of a side are named "player-name", "opponent-name", "player-3-name" and so on.
constexpr std::array<std::string_view, 3> kSideFields = {"name", "lacks", "handicap"};

std::string side_field(int side, std::string_view field) {
  const std::string numbered = "player-" + std::to_string(side + 1);
  return (side == 0 ? "player" : (side == 1 ? "opponent" : numbered)) + "-" + std::string(field);
}

std::vector<FieldInfo> make_field_table() {
  std::vector<FieldInfo> fields = {
      {.name = "mode"},
      {.name = "rules"},
      {.name = "seed"},
      {.name = "seed-chosen", .min_replay_version = 2},
      {.name = "level"},
      {.name = "gravity", .min_replay_version = 2},
      {.name = "lines"},
      {.name = "rounds"},
      {.name = "first-round", .min_replay_version = 3},
      {.name = "player"},
      {.name = "opponent"},
      {.name = "player-name", .min_replay_version = 2},
      {.name = "opponent-name", .min_replay_version = 2},
      {.name = "player-lacks", .min_replay_version = 2},
      {.name = "opponent-lacks", .min_replay_version = 2},
      {.name = "player-handicap", .min_replay_version = 2},
      {.name = "opponent-handicap", .min_replay_version = 2},
      {.name = "opponent-strength", .min_replay_version = 3},
      {.name = "online", .min_replay_version = 2},
      {.name = "crossing-cancels", .min_replay_version = 3},
      {.name = "board"},
      {.name = "queue"},
      {.name = "hold", .min_replay_version = 2},
      {.name = "combo", .min_replay_version = 2},
      {.name = "back-to-back", .min_replay_version = 2},
      {.name = "source", .min_replay_version = 3},
      {.name = "source-date", .min_replay_version = 3},
      {.name = "source-rounds", .min_replay_version = 3},
  };
  for (int side = 2; side < kMaxSides; ++side) {
    for (const std::string_view field : kSideFields)
      fields.push_back({.name = side_field(side, field), .min_replay_version = 3});
  }
  return fields;
}

// Parses "human", or the level of a bot. An error's message ends with `other_choices`.
PlayerSetup parse_player(std::string_view text, const char* other_choices = ", or 'human'") {
  if (lowercased(text) == "human") return {};
  try {
    return PlayerSetup::bot(parse_int(text, 1, kMaxBotLevel));
  } catch (const Error& error) {
    throw Error(error.what() + std::string(other_choices));
  }
}

// An opponent may also be "outside", which is another program's bot, or "match", which is the
// sparring bot.
PlayerSetup parse_opponent(std::string_view text) {
  if (lowercased(text) == "outside") return {PlayerSetup::Kind::TbpBot, kMaxBotLevel};
  if (lowercased(text) == "match") return {PlayerSetup::Kind::SparringBot};
  return parse_player(text, ", 'match' or 'human'");
}

// Several opponents are separated by commas or spaces.
std::vector<PlayerSetup> parse_opponents(std::string_view text) {
  std::string list(text);
  std::replace(list.begin(), list.end(), ',', ' ');
  std::string_view words = list;
  std::vector<PlayerSetup> opponents = {parse_opponent(take_word(words))};
  while (!trimmed(words).empty()) {
    if (std::ssize(opponents) == kMaxSides - 1)
      throw Error("a match has at most " + std::to_string(kMaxSides - 1) + " opponents");
    opponents.push_back(parse_opponent(take_word(words)));
  }
  if (opponents.size() == 1) return opponents;
  for (const PlayerSetup& opponent : opponents) {
    if (opponent.kind == PlayerSetup::Kind::TbpBot)
      throw Error("an outside bot must be the only opponent");
    if (opponent.kind == PlayerSetup::Kind::SparringBot)
      throw Error("'match' must be the only opponent");
  }
  return opponents;
}

std::string format_player(const PlayerSetup& player) {
  if (player.kind == PlayerSetup::Kind::TbpBot) return "outside";
  if (player.kind == PlayerSetup::Kind::SparringBot) return "match";
  return player.human() ? "human" : std::to_string(player.level);
}

void check_fields_apply(const Fields& fields, const Mode& chosen_mode) {
  for (const auto& [name, value] : fields) {
    if (mode_accepts_field(chosen_mode, name)) continue;
    Words accepting_modes;
    for (const Mode& mode : modes()) {
      if (mode_accepts_field(mode, name)) accepting_modes.push_back(mode.name);
    }
    throw FieldError(name, "does not apply to " + std::string(chosen_mode.name) + ", only to " +
                               joined(accepting_modes, ", "));
  }
}

void read_side_fields(const Fields& fields, Setup& setup, int side) {
  const auto read = [&](std::string_view field, auto parse) {
    read_field(fields, side_field(side, field), [&](std::string_view text) {
      if (side >= setup.sides()) throw Error("the match has no such player");
      parse(setup.players[side], text);
    });
  };
  read("name",
       [](PlayerSetup& player, std::string_view text) { player.name = checked_name(text); });
  // The "lacks" field lists the actions that a player has no key for.
  read("lacks",
       [](PlayerSetup& player, std::string_view text) { player.unbound = parse_actions(text); });
  read("handicap", [](PlayerSetup& player, std::string_view text) {
    player.handicap = parse_int(text, 0, kMaxHandicap);
  });
}

void read_players(const Fields& fields, Setup& setup) {
  setup.players.resize(1);
  if (setup.mode->versus()) setup.players.push_back(PlayerSetup::bot(1));
  read_field(fields, "opponent", [&](std::string_view text) {
    setup.players = parse_opponents(text);
    setup.players.insert(setup.players.begin(), PlayerSetup{});
  });
  read_field(fields, "player",
             [&](std::string_view text) { setup.players.front() = parse_player(text); });
  for (int side = 0; side < kMaxSides; ++side) read_side_fields(fields, setup, side);
  read_field(fields, "opponent-strength", [&](std::string_view text) {
    if (!setup.has_sparring_bot()) throw Error("only the opponent 'match' has a strength");
    setup.players.back().strength = Strength::parse(text);
  });

  // With many sides, it could take very many rounds before one of them has won twice.
  if (setup.mode->versus()) setup.rounds = setup.sides() == 2 ? 2 : 1;
  read_field(fields, "rounds",
             [&](std::string_view text) { setup.rounds = parse_int(text, 1, kMaxRounds); });
  read_field(fields, "first-round", [&](std::string_view text) {
    setup.first_round = parse_int(text, 1, kMaxImportedRounds) - 1;
  });
  read_field(fields, "online", [&](std::string_view text) { setup.online = parse_switch(text); });
  read_field(fields, "crossing-cancels", [&](std::string_view text) {
    setup.crossing_cancels = parse_switch(text) && setup.online;
  });
  const auto is_human = [](const PlayerSetup& player) { return player.human(); };
  if (!setup.online && setup.sides() > 2 &&
      std::any_of(setup.players.begin() + 1, setup.players.end(), is_human))
    throw FieldError("opponent", "a friend on the same keys must be the only opponent");
}

StartPosition read_start_position(const Fields& fields, const Rules& rules) {
  StartPosition start;
  read_field(fields, "board",
             [&](std::string_view text) { start.board = parse_board(rules, text); });
  read_field(fields, "queue", [&](std::string_view text) {
    read_queue(text, start);
    if (start.held && !rules.hold)
      throw Error("the " + std::string(rules.name) + " rules have no hold");
  });
  read_field(fields, "hold", [&](std::string_view text) {
    if (!rules.hold) throw Error("the " + std::string(rules.name) + " rules have no hold");
    const std::vector<Shape> shapes = parse_queue(text);
    if (shapes.size() != 1)
      throw Error(in_quotes(text) + " is not a single piece; give one letter of IOTSZJL");
    start.held = shapes.front();
  });
  read_field(fields, "combo", [&](std::string_view text) {
    start.chain.clears = parse_int(text, 0, kMaxStartCombo);
  });
  read_field(fields, "back-to-back",
             [&](std::string_view text) { start.chain.difficult = parse_switch(text); });
  return start;
}

std::string checked_date(std::string_view text) {
  constexpr std::string_view kForm = "0000-00-00T00:00:00Z";
  const auto matches = [](char c, char form) {
    return form == '0' ? c >= '0' && c <= '9' : c == form;
  };
  if (!std::equal(text.begin(), text.end(), kForm.begin(), kForm.end(), matches))
    throw Error(in_quotes(text) + " is not a date such as 2026-12-25T05:03:19Z");
  return std::string(text);
}

void read_source(const Fields& fields, Setup& setup) {
  if (!fields.contains("source")) return;
  Source source;
  read_field(fields, "source", [&](std::string_view text) {
    source.game = row_named(kSourceGames, text).name;
    if (setup.online || setup.rules->game->buttons || setup.sides() > 2)
      throw Error("this kind of game cannot be an imported one");
  });
  read_field(fields, "source-date",
             [&](std::string_view text) { source.date = checked_date(text); });
  read_field(fields, "source-rounds", [&](std::string_view text) {
    source.rounds = parse_int(text, 1, kMaxImportedRounds);
  });
  setup.source = source;
}

}  // namespace

std::span<const FieldInfo> setup_fields() {
  static const std::vector<FieldInfo> fields = make_field_table();
  return fields;
}

bool mode_accepts_field(const Mode& mode, std::string_view field) {
  if (field == "lines") return mode.default_line_goal.has_value();
  if (field == "gravity") return mode.undo;
  const bool versus_only = field == "rounds" || field == "first-round" || field == "online" ||
                           field == "crossing-cancels" || field.starts_with("opponent") ||
                           field.ends_with("handicap");
  return mode.versus() || !versus_only;
}

Setup make_setup(const Fields& fields) {
  Setup setup;
  setup.mode = &modes().front();
  read_field(fields, "mode",
             [&](std::string_view text) { setup.mode = &row_named(modes(), text); });
  check_fields_apply(fields, *setup.mode);
  setup.rules = &row_named(all_rule_sets(), setup.mode->default_rules);
  read_field(fields, "rules",
             [&](std::string_view text) { setup.rules = &row_named(all_rule_sets(), text); });

  const Rules& rules = *setup.rules;
  setup.level = rules.first_level;
  setup.lines = setup.mode->default_line_goal.value_or(0);
  read_field(fields, "seed", [&](std::string_view text) {
    setup.seed = parse_unsigned(text, 0, std::numeric_limits<std::uint64_t>::max());
  });
  read_field(fields, "seed-chosen",
             [&](std::string_view text) { setup.seed_chosen = parse_switch(text); });
  read_field(fields, "level", [&](std::string_view text) {
    if (rules.level_at == nullptr && text != "1")
      throw Error("the " + std::string(rules.name) + " rules have no levels; leave out --level");
    setup.level = parse_int(text, rules.first_level, max_start_level(rules));
  });
  read_field(fields, "gravity", [&](std::string_view text) {
    setup.gravity = parse_switch(text);
    if (!setup.gravity && setup.level != rules.first_level)
      throw Error("levels have no effect with gravity off; leave out --level");
  });
  read_field(fields, "lines",
             [&](std::string_view text) { setup.lines = parse_int(text, 1, kMaxLines); });
  read_players(fields, setup);
  setup.start = read_start_position(fields, rules);
  read_source(fields, setup);
  return with_queue_dealt(setup);
}

Fields fields_of(const Setup& setup) {
  Fields fields;
  const auto add = [&](const std::string& name, std::string_view text) {
    if (!text.empty()) fields[name] = text;
  };
  add("mode", setup.mode->name);
  add("rules", setup.rules->name);
  add("seed", std::to_string(setup.seed));
  if (setup.seed_chosen) add("seed-chosen", "on");
  add("level", std::to_string(setup.level));
  if (!setup.gravity) add("gravity", "off");
  if (setup.lines > 0) add("lines", std::to_string(setup.lines));
  const PlayerSetup& player = setup.players.front();
  if (!player.human()) add("player", format_player(player));
  std::string opponents;
  for (int side = 0; side < setup.sides(); ++side) {
    const PlayerSetup& seated = setup.players[side];
    if (side > 0) opponents += (side > 1 ? "," : "") + format_player(seated);
    add(side_field(side, "name"), seated.name);
    add(side_field(side, "lacks"), format_actions(seated.unbound));
    if (seated.handicap > 0) add(side_field(side, "handicap"), std::to_string(seated.handicap));
  }
  add("opponent", opponents);
  if (setup.has_sparring_bot()) add("opponent-strength", setup.players.back().strength.format());
  if (setup.mode->versus()) add("rounds", std::to_string(setup.rounds));
  if (setup.first_round > 0) add("first-round", std::to_string(setup.first_round + 1));
  if (setup.online) add("online", "on");
  if (setup.crossing_cancels) add("crossing-cancels", "on");
  const StartPosition& start = setup.start;
  add("board", format_board(*setup.rules, start.board));
  add("queue", format_queue(start.queue));
  if (start.held) add("hold", std::string{letter_of(*start.held)});
  if (start.chain.clears > 0) add("combo", std::to_string(start.chain.clears));
  if (start.chain.difficult) add("back-to-back", "on");
  if (setup.source) {
    add("source", setup.source->game);
    add("source-date", setup.source->date);
    add("source-rounds", std::to_string(setup.source->rounds));
  }
  return fields;
}

Setup with_queue_dealt(Setup setup) {
  if (setup.start.pattern.empty()) return setup;
  // A derived seed keeps this queue independent of the random pieces that follow it.
  Random random(Random(setup.seed).next());
  const std::vector<Pattern> patterns = parse_alternatives(setup.start.pattern);
  // A single pattern draws no number here, so that a seed deals the same queue in every release.
  const int index = patterns.size() == 1 ? 0 : random.below(static_cast<int>(patterns.size()));
  setup.start.queue = patterns[index].deal(random);
  return setup;
}

}  // namespace blocks
