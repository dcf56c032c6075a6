#include "coach/finding.hpp"

#include <algorithm>
#include <utility>

namespace blocks {
namespace {

// Returns the number of garbage rows that rose when `played` locked, which must be just now.
int garbage_raised_by_lock(const PlayedPiece& played, const Game& game) {
  const auto raised = game.events().latest<GarbageRaised>();
  if (raised.time != game.time()) return 0;
  // The event may belong to an earlier lock in the same millisecond. In that case the board is
  // just what placing the piece would leave.
  Board without_garbage = played.engine.board();
  place(played.rules(), without_garbage, played.lock.piece);
  return without_garbage == game.engine().board() ? 0 : raised->rows;
}

// Sets the piece's longest wait, and whether hold was used, from the inputs since its spawn.
void read_inputs(PlayedPiece& played) {
  Ms waiting_since = played.lock_time - played.duration;
  for (const Input& input : played.inputs) {
    if (input.side != 0 || input.kind != Input::Kind::Key) continue;
    played.longest_wait = std::max(played.longest_wait, input.time - waiting_since);
    if (input.action == Action::Hold && played.engine.can_hold()) played.move.hold = true;
    waiting_since = input.time;
  }
  played.longest_wait = std::max(played.longest_wait, played.lock_time - waiting_since);
}

}  // namespace

std::optional<PlayedPiece> next_played_piece(Playback& playback, const Replay& replay) {
  const Match& match = playback.match();
  if (!playback.skip_to_next_piece()) return std::nullopt;
  PlayedPiece played{.number = match.total().pieces + 1,
                     .round = match.round(),
                     .engine = match.game().engine(),
                     .position = position_of(match.game())};
  const Ms spawn_time = match.time();
  const Stats before = match.total();
  const std::size_t first_input = playback.inputs_applied();

  const std::optional<Locked> lock = playback.play_to_lock();
  if (!lock) return std::nullopt;
  const Game& game = match.game();
  played.lock = *lock;
  played.move.placement = {lock->piece, lock->placed.clear.spin};
  played.grid_after = Grid(played.rules(), game.engine().board());
  played.garbage_rows_raised = garbage_raised_by_lock(played, game);
  played.ending = game.ending();
  played.duration = match.time() - spawn_time;
  played.lock_time = match.time();
  const Stats after = match.total();
  played.attack = after.attack - before.attack;
  played.points = static_cast<int>(after.score - before.score);
  played.rows_cancelled = after.cancelled - before.cancelled;
  const std::size_t input_count = playback.inputs_applied() - first_input;
  played.inputs = std::span(replay.inputs).subspan(first_input, input_count);
  read_inputs(played);
  // In versus, players plan their opener or wait for each other before the first piece.
  if (replay.setup.mode->versus() && played.engine.pieces() == 0) played.longest_wait = 0;
  return played;
}

Finding finding_at(const PlayedPiece& played, Finding::Kind kind, std::string reason) {
  return {.kind = kind,
          .piece_number = played.number,
          .round = played.round,
          .time = played.lock_time,
          .reason = std::move(reason),
          .engine = played.engine,
          .played_moves = {played.move}};
}

std::string_view name_of(Finding::Kind kind) {
  constexpr std::array<std::string_view, 4> kNames = {"stack", "finesse", "pause", "top-out"};
  return kNames[static_cast<int>(kind)];
}

}  // namespace blocks
