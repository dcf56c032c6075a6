#include "cli/game_operand.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "formats/playback.hpp"
#include "formats/rounds.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// A number is tried first, because a player's name may be a number too.
int side_named(const Setup& setup, const std::string& name) {
  std::string choices;
  for (int side = 0; side < setup.sides(); ++side) {
    if (name == std::to_string(side + 1)) return side;
    choices += (side == 0 ? "" : ", ") + std::to_string(side + 1) + " is " + setup.name_of(side);
  }
  for (int side = 0; side < setup.sides(); ++side) {
    if (is_same_name(name, setup.name_of(side))) return side;
  }
  if (setup.sides() == 1) throw Error("--side: this is a solo game, so it has only side 1");
  throw Error("--side: this match has no side " + in_quotes(name) + "; side " + choices);
}

Replay chosen_round(const LoadedGame& game, int number) {
  const std::vector<RoundSummary> rounds = rounds_of(game.replay);
  const auto round = std::find_if(rounds.begin(), rounds.end(),
                                  [&](const RoundSummary& each) { return each.number == number; });
  if (round == rounds.end())
    throw Error("--round: the game has only " + count_with_noun(std::ssize(rounds), "round"));
  if (round->refused) throw Error(game.refusal_message(number));
  return cut_to_round(game.replay, *round);
}

}  // namespace

LoadedGame load_game_operand(const CommandLine& line, const Store& store) {
  const std::string& operand = line.operands.front();
  return load_game(operand == "last" ? store.archive.last_game_path() : operand);
}

Replay chosen_part(const LoadedGame& game, const CommandLine& line, int default_side) {
  const int side = line.side ? side_named(game.replay.setup, *line.side) : default_side;
  Replay replay = line.round ? chosen_round(game, *line.round) : game.replay;
  return with_side_first(std::move(replay), side);
}

Replay part_to_show(const LoadedGame& game, const CommandLine& line, const Store& store) {
  const Setup& setup = game.replay.setup;
  const int own_side = line.side ? 0 : store.games.own_side(game.replay, game.name);
  Replay replay = chosen_part(game, line, own_side);
  if (!line.side && setup.sides() > 1 && (setup.online || setup.source)) {
    print_error("showing " + setup.name_of(own_side) + "'s side; for " +
                (setup.sides() == 2 ? "the other" : "another") + " player, add --side " +
                (own_side == 0 ? "2" : "1"));
  }
  if (!line.round) {
    for (const std::string& message : game.refusal_messages()) print_error(message);
  }
  return replay;
}

Replay load_and_verify_game(const CommandLine& line, const Store& store) {
  const LoadedGame game = load_game_operand(line, store);
  // Another game's replay has just been checked by its importer.
  const std::string difference = game.imported ? "" : Playback(game.replay).verify();
  if (!difference.empty()) print_error(game.name + ": " + mismatch_warning(difference));
  return part_to_show(game, line, store);
}

}  // namespace blocks
