// The input and the output of a review. A PlayedPiece records how a piece of a replay was played,
// and a Finding describes a mistake and what it cost.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/notation.hpp"
#include "formats/playback.hpp"
#include "search/planner.hpp"

namespace blocks {

// A PlayedPiece covers the time from the spawn of a piece to its lock.
struct PlayedPiece {
  // The first piece of a game is number 1.
  int number;
  int round;
  // `engine` and `position` both show the game at the moment when the piece spawned.
  Engine engine;
  Position position;
  Move move{};
  Locked lock{};
  // This is the stack after the lock, once lines have cleared and garbage has risen.
  Grid grid_after{};
  int garbage_rows_raised = 0;
  // The lock made this much attack, and spent `rows_cancelled` of it on incoming garbage.
  int attack = 0;
  int rows_cancelled = 0;
  int points = 0;
  Ending ending = Ending::Playing;
  // The lock time is on the match's clock.
  Ms lock_time = 0;
  Ms duration = 0;
  // This is the longest time during which no key was pressed.
  Ms longest_wait = 0;
  // These are the inputs from the spawn to the lock, auto-repeats included. They point into the
  // replay, and every side's inputs are among them.
  std::span<const Input> inputs{};

  const Rules& rules() const { return engine.rules(); }
  std::string letter() const { return {letter_of(lock.piece.shape)}; }
};

// Advances the playback until side 0 locks its next piece, and describes that piece.
// Returns nothing if the round ends before the lock.
std::optional<PlayedPiece> next_played_piece(Playback& playback, const Replay& replay);

struct Finding {
  enum class Kind { Stack, Finesse, Pause, TopOut };

  Kind kind;
  // Pieces are numbered from 1. A finding about several pieces names the worst example.
  int piece_number;
  // The round counts from 0, and the time is that of the piece's lock.
  int round = 0;
  Ms time = 0;
  // The player sees the reason, a sentence, and the cost, such as "9 pieces", "1.2 s" or "4 rows".
  std::string reason{};
  std::string cost{};
  // The cost is converted to time, so that findings of different kinds can be ranked together.
  Ms time_lost = 0;
  int occurrences = 1;
  // After a misdrop, the first better move is the same piece, one column or one rotation away.
  bool misdrop = false;

  // Both lists of moves start from `engine`, which shows the game when the piece spawned.
  Engine engine;
  std::vector<Move> played_moves{};
  // This list is empty for a finesse fault or a pause, where the placement was not the problem.
  std::vector<Move> better_moves{};
  // These keys make the first better move. For a finesse fault, they are the shortest keys.
  Keys keys{};
  // The first played move created these holes.
  std::vector<Point> holes{};
};

// Returns a finding that shows how a piece was played, and as yet has no cost or better moves.
Finding finding_at(const PlayedPiece& played, Finding::Kind kind, std::string reason);

std::string_view name_of(Finding::Kind kind);

}  // namespace blocks
