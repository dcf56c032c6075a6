#include "record/fields.hpp"

#include <limits>

#include "record/notation.hpp"

namespace blocks {
namespace {

int parse_player(std::string_view text) {
  if (lowered(text) == "human") return kHuman;
  try {
    return parse_int(text, 1, kBestBot);
  } catch (const Error& error) {
    throw Error(error.what() + std::string(", or 'human'"));
  }
}

std::string format_player(int player) {
  return player == kHuman ? "human" : std::to_string(player);
}

void require(bool applies, const Setup& setup, std::string_view those_that_do) {
  if (applies) return;
  throw Error("does not apply to " + std::string(setup.mode->name) + ", only to " +
              std::string(those_that_do));
}

std::string modes_with_lines() {
  Words names;
  for (const Mode& mode : modes()) {
    if (mode.lines) names.push_back(mode.name);
  }
  return joined(names, ", ");
}

}  // namespace

Setup make_setup(const Fields& fields) {
  Setup setup;
  const auto read = [&](const std::string& name, auto take) {
    try {
      if (const auto field = fields.find(name); field != fields.end()) take(field->second);
    } catch (const Error& error) {
      throw Error(name + ": " + error.what());
    }
  };
  using Text = std::string_view;

  setup.mode = modes().data();
  read("mode", [&](Text text) { setup.mode = &row_named(modes(), text); });
  setup.rules = &row_named(rule_sets(), setup.mode->rules);
  read("rules", [&](Text text) { setup.rules = &row_named(rule_sets(), text); });

  const Rules& rules = *setup.rules;
  const bool versus = setup.sides() == 2;
  setup.level = rules.first_level;
  setup.lines = setup.mode->lines.value_or(0);
  setup.rounds = versus ? 2 : 0;
  setup.players[1] = versus ? 1 : kHuman;
  read("seed", [&](Text text) {
    setup.seed = parse_unsigned(text, 0, std::numeric_limits<std::uint64_t>::max());
  });
  read("level", [&](Text text) {
    if (rules.levelling == Levelling::None && text != "1")
      throw Error(std::string(rules.name) + " has no levels, so it takes only 1");
    setup.level = parse_int(text, rules.first_level, highest_start_level(rules));
  });
  read("lines", [&](Text text) {
    require(setup.mode->lines.has_value(), setup, modes_with_lines());
    setup.lines = parse_int(text, 1, kMostLines);
  });
  read("rounds", [&](Text text) {
    require(versus, setup, "versus");
    setup.rounds = parse_int(text, 1, kMostRounds);
  });
  read("player", [&](Text text) { setup.players[0] = parse_player(text); });
  read("opponent", [&](Text text) {
    require(versus, setup, "versus");
    setup.players[1] = parse_player(text);
  });
  read("board", [&](Text text) { setup.board = parse_board(rules, text); });
  read("queue", [&](Text text) { setup.queue = parse_queue(text); });
  return setup;
}

Fields fields_of(const Setup& setup) {
  Fields fields;
  fields["mode"] = setup.mode->name;
  fields["rules"] = setup.rules->name;
  fields["seed"] = std::to_string(setup.seed);
  fields["level"] = std::to_string(setup.level);
  if (setup.lines > 0) fields["lines"] = std::to_string(setup.lines);
  if (setup.players[0] != kHuman) fields["player"] = format_player(setup.players[0]);
  if (setup.sides() == 2) {
    fields["rounds"] = std::to_string(setup.rounds);
    fields["opponent"] = format_player(setup.players[1]);
  }
  if (setup.board != Board{}) fields["board"] = format_board(*setup.rules, setup.board);
  if (!setup.queue.empty()) fields["queue"] = format_queue(setup.queue);
  return fields;
}

}  // namespace blocks
