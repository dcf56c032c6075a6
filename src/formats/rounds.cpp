#include "formats/rounds.hpp"

#include <algorithm>

#include "formats/playback.hpp"

namespace blocks {
namespace {

void update_side(RoundSummary::Side& summary, const Match& match, int side) {
  const Game& game = match.game(side);
  const int hidden_rows = game.hidden_rows().count();
  if (hidden_rows > 0 && game.engine().pieces() > summary.stats.pieces)
    ++summary.pieces_above_board;
  summary.rows_above_board = std::max(summary.rows_above_board, hidden_rows);
  summary.stats = game.stats();
  summary.won = match.won_round(side);
}

void update_round(RoundSummary& round, const Playback& playback) {
  const Match& match = playback.match();
  // Inputs in a round's last millisecond belong to it, unlike a forfeit in the break after it.
  if (round.finished && match.time() > round.end) return;
  round.end = std::max(match.time(), round.start);
  round.end_input = playback.inputs_applied();
  round.finished = match.round_over();
  round.refused = match.round_refused();
  round.sides.resize(match.sides());
  for (int side = 0; side < match.sides(); ++side) update_side(round.sides[side], match, side);
}

}  // namespace

std::vector<RoundSummary> rounds_of(const Replay& replay) {
  std::vector<RoundSummary> rounds;
  for (Playback playback(replay);; playback.step()) {
    const Match& match = playback.match();
    if (rounds.empty() || rounds.back().number != match.round()) {
      rounds.push_back({.number = match.round(),
                        .start = match.time() + match.countdown(),
                        .first_input = playback.inputs_applied()});
    }
    update_round(rounds.back(), playback);
    if (playback.at_end()) return rounds;
  }
}

Replay cut_to_round(const Replay& replay, const RoundSummary& round) {
  Replay cut{.setup = replay.setup, .duration = round.end - round.start};
  cut.assisted = replay.assisted;
  cut.setup.first_round = round.number;
  if (cut.setup.mode->versus()) cut.setup.rounds = 1;
  if (cut.setup.source) cut.setup.source->rounds = round.number + 1;
  for (std::size_t i = round.first_input; i < round.end_input; ++i) {
    Input& input = cut.inputs.emplace_back(replay.inputs[i]);
    input.time = std::max(input.time - round.start, 0);
  }
  return cut;
}

}  // namespace blocks
