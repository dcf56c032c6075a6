// `blocks verify` plays a game again, and reports its totals. Another game's replay is also
// reported round by round.
#include <algorithm>

#include "cli/commands.hpp"
#include "cli/game_operand.hpp"
#include "cli/reports.hpp"
#include "formats/playback.hpp"
#include "formats/rounds.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

std::string round_json(const LoadedGame& game, const Setup& setup, const RoundSummary& round) {
  using namespace json;
  if (round.refused) {
    return object({{"ok", boolean(false)},
                   {"sides", array({})},
                   {"reason", text(game.refusal_of(round.number))}});
  }
  std::vector<std::string> sides;
  for (int index = 0; index < setup.sides(); ++index) {
    const RoundSummary::Side& side = round.sides[index];
    sides.push_back(object({{"name", text(setup.players[index].name)},
                            {"pieces", number(side.stats.pieces)},
                            {"lines", number(side.stats.lines)},
                            {"attack", number(side.stats.attack)},
                            {"pieces_above_board", number(side.pieces_above_board)}}));
  }
  return object({{"ok", boolean(true)}, {"sides", array(sides)}});
}

std::string side_remarks(const RoundSummary::Side& side) {
  std::string remarks = side.won ? "won" : "";
  if (side.pieces_above_board == 0) return remarks;
  if (side.won) remarks += "; ";
  return remarks + "up to " + std::to_string(kRows + side.rows_above_board) + " rows high for " +
         count_with_noun(side.pieces_above_board, "piece");
}

std::string rounds_table(const Setup& setup, const std::vector<RoundSummary>& rounds) {
  constexpr int kColumnWidth = 7;
  int name_width = kColumnWidth;
  for (int side = 0; side < setup.sides(); ++side)
    name_width = std::max(name_width, text_width(setup.name_of(side)));
  std::string table;
  const auto add_row = [&](const std::string& round, const std::string& name,
                           const std::vector<std::string>& figures, const std::string& remarks) {
    table += padded_to(round, kColumnWidth) + padded_to(name, name_width);
    for (const std::string& figure : figures) table += right_aligned(figure, kColumnWidth);
    table += (remarks.empty() ? "" : "  ") + remarks + "\n";
  };
  add_row("Round", "Player", {"Pieces", "Lines", "Attack"}, "");
  for (const RoundSummary& round : rounds) {
    const std::string number = std::to_string(round.number + 1);
    if (round.refused) table += padded_to(number, kColumnWidth) + "refused\n";
    for (int side = 0; side < setup.sides() && !round.refused; ++side) {
      const Stats& stats = round.sides[side].stats;
      add_row(
          side == 0 ? number : "", setup.name_of(side),
          {std::to_string(stats.pieces), std::to_string(stats.lines), std::to_string(stats.attack)},
          side_remarks(round.sides[side]));
    }
  }
  return table;
}

}  // namespace

int run_verify(const CommandLine& line, const Store& store) {
  const LoadedGame game = load_game_operand(line, store);
  const Replay replay = chosen_part(game, line, 0);
  Playback playback(replay);
  std::string difference = playback.verify();
  // The recorded result is that of the whole match, from its first side.
  if (line.side || line.round) difference = Playback(game.replay).verify();

  std::vector<std::string> problems;
  if (!difference.empty()) problems.push_back(game.name + ": " + difference);
  const std::vector<RoundSummary> rounds =
      replay.setup.source ? rounds_of(replay) : std::vector<RoundSummary>();
  std::vector<std::string> rounds_json;
  for (const RoundSummary& round : rounds) {
    if (round.refused) problems.push_back(game.refusal_message(round.number));
    rounds_json.push_back(round_json(game, replay.setup, round));
  }

  if (line.json) {
    json::Members members = game_json(playback.match(), problems.empty());
    if (!rounds.empty()) members.emplace_back("rounds", json::array(rounds_json));
    print_line(json::object(members));
  } else {
    print((problems.empty() ? "ok: " : "differs: ") + game_text(playback.match()));
    if (!rounds.empty() && (replay.setup.sides() > 1 || rounds[0].sides[0].pieces_above_board > 0))
      print("\n" + rounds_table(replay.setup, rounds));
  }
  for (const std::string& problem : problems) print_error(problem);
  return problems.empty() ? 0 : 1;
}

}  // namespace blocks
