#include "coach/finding.hpp"

#include <algorithm>

namespace blocks {

std::optional<PlayedPiece> next_played_piece(Playback& playback, const Replay& replay) {
  const Match& match = playback.match();
  if (!playback.reach_next_piece()) return std::nullopt;
  PlayedPiece turn{match.total().pieces + 1, match.round(), match.game().engine(),
                   position_of(match.game())};
  const Ms start = match.time();
  const int keys_before = match.total().keys;
  const std::size_t first_input = playback.inputs_done();

  const std::optional<Locked> lock = playback.play_to_lock();
  if (!lock) return std::nullopt;
  const Game& game = match.game();
  turn.lock = *lock;
  turn.move.placement = {lock->piece, lock->placed.clear.spin};
  turn.after = Grid(turn.rules(), game.engine().board());
  if (const auto raised = game.events().latest<GarbageRaised>(); raised.time == game.time()) {
    Board without = turn.engine.board();
    place(turn.rules(), without, lock->piece);
    if (without != game.engine().board()) turn.raised = raised->rows;  // and not an earlier lock's
  }
  turn.ending = game.ending();
  turn.time = match.time() - start;
  turn.keys = match.total().keys - keys_before;

  Ms last = start;
  for (const Input& input :
       std::span(replay.inputs).first(playback.inputs_done()).subspan(first_input)) {
    if (input.side != 0 || input.kind != Input::Kind::Key) continue;
    turn.longest_wait = std::max(turn.longest_wait, input.time - last);
    turn.move.hold = turn.move.hold || (input.action == Action::Hold && turn.engine.can_hold());
    last = input.time;
  }
  turn.longest_wait = std::max(turn.longest_wait, match.time() - last);
  return turn;
}

std::string_view name_of(Finding::Kind kind) {
  return kind == Finding::Kind::Stack     ? "stack"
         : kind == Finding::Kind::Finesse ? "finesse"
                                          : "pause";
}

// There are few of them, so each is simply moved up to its place.
void sort_findings(std::vector<Finding>& findings, std::int64_t (*size)(const Finding&)) {
  for (auto next = findings.begin(); next != findings.end(); ++next) {
    for (auto at = next; at != findings.begin() && size(*at) > size(at[-1]); --at)
      std::swap(*at, at[-1]);
  }
}

}  // namespace blocks
